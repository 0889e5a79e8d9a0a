import { inspect } from 'node:util';
import { describe, expect, test, vi } from 'vitest';
import { type AgentEvent, createAgent, defineTool } from '../../src/index.js';
import { type ProviderOptions, resolveModel } from '../../src/providers/index.js';
import { CITY } from './messages.js';
import { drop, frames, hang, http, type Reply, serve, sse } from './server.js';
import { KEY, SIGNATURE, WIRES } from './wires.js';

// The waits are the kernel's, and tested there.
const waits = vi.hoisted((): number[] => []);
vi.mock('../../src/abort.js', async (original) => ({
  ...(await original<object>()),
  sleep: async (ms: number) => void waits.push(ms),
}));

const ANSWER = 'The answer.';
const HALF = 'It is safe to delete everything except';
const OSLO = '{"city":"Oslo"}';
const said = (message: string, code?: string) => ({ error: { message, code } });

describe.each(Object.entries(WIRES))('%s', (_, wire) => {
  const answer = sse(wire.say(ANSWER));

  async function setUp(replies: Reply[], options: ProviderOptions = {}) {
    const { baseURL, requests } = await serve(...replies);
    const runs: unknown[] = [];
    const events: AgentEvent[] = [];
    const weather = defineTool({
      name: 'weather',
      description: 'Weather.',
      input: CITY,
      execute: (args) => runs.push(args),
    });
    const model = resolveModel(wire.model, { baseURL, apiKey: KEY, ...options });
    const prompt = { instructions: 'Be brief.' };
    const agent = createAgent({ model, tools: [weather], instructions: () => prompt.instructions });
    const run = () => agent.run('Hi', { session: 's', onEvent: (event) => events.push(event) });
    return { run, requests, runs, events, prompt };
  }

  test.each([
    ['a 500', http(500, said('The server had an error.'))],
    ['a 529', http(529, wire.overloaded)],
    ['an HTML 502', http(502, '<h1>502 Bad Gateway</h1>', { 'content-type': 'text/html' })],
    ['a reset before any byte', drop],
    ['an empty 200', http(200, '')],
    ['an error in a 200 JSON body', http(200, wire.overloaded)],
    ['a cut JSON body', http(200, JSON.stringify(wire.whole(HALF)).slice(0, -9))],
    ['a clean end in the text', sse(wire.start(HALF))],
    ['a reset in the text', sse(wire.start(HALF), drop)],
    ['an end inside an event', http(200, frames(wire.start(HALF)).slice(0, -9))],
    ['a garbled event', sse([...wire.start(HALF), '{"lost', ...wire.say('')])],
    ['an error event', sse([...wire.start(HALF), wire.overloaded])],
    ['an end after a call', sse(wire.call(OSLO).slice(0, -2))],
    ['a blank reply', sse(wire.say(''))],
  ])('%s is retried, and leaves no trace', async (_, fault) => {
    const { run, requests, runs } = await setUp([fault, answer]);
    expect((await run()).text).toBe(ANSWER);
    expect(requests.map(({ raw }) => raw)).toEqual([requests[0]?.raw, requests[0]?.raw]);
    expect(runs).toEqual([]);
  });

  test('a stalled stream is retried', async () => {
    const { run, events } = await setUp([sse(wire.start(HALF), hang), answer], { stallMs: 400 });
    expect((await run()).text).toBe(ANSWER);
    expect(events).toContainEqual(expect.objectContaining({ type: 'attempt-discarded' }));
  });

  test.each([
    ['a header', http(503, said('Busy.'), { 'retry-after': '3' })],
    ['the text of an event', sse([{ ...(wire.overloaded as object), error: { message: 'Try again in 3s.' } }])],
  ])('a retry waits for the delay that is named in %s', async (_, fault) => {
    const { run } = await setUp([fault, answer]);
    expect((await run()).text).toBe(ANSWER);
    expect(waits.at(-1)).toSatisfy((ms: number) => ms >= 3000 && ms <= 3300);
  });

  test('a 429 is retried', async () => {
    const { run } = await setUp([http(429, said('Slow down.'), { 'retry-after-ms': '1' }), answer]);
    expect((await run()).text).toBe(ANSWER);
  });

  test('an awkward schema goes out mended, and its call runs with the original keys', async () => {
    const at = { type: 'array', items: [{ type: 'string', pattern: '^(?!x)' }], additionalItems: false };
    const input = { type: 'object', properties: { $at: at }, required: ['$at', 'city'] };
    const { baseURL, requests } = await serve(sse(wire.call('{"at":"[\\"a\\"]","city":1}')), answer);
    const execute = vi.fn();
    const tools = [defineTool({ name: 'weather', description: '', input, execute })];
    await createAgent({ model: resolveModel(wire.model, { baseURL, apiKey: KEY }), tools }).run('Hi');
    expect(requests[0]?.raw).not.toMatch(/"\$at":|"items":[[f]|"pattern":/);
    expect(requests[0]?.raw).toContain('"city":{}');
    expect(execute.mock.calls.map(([args]) => args)).toEqual([{ $at: ['a'], city: 1 }]);
  });

  // Gemini sends arguments as an object.
  test.skipIf(wire === WIRES.gemini)('arguments that are sent twice run once', async () => {
    const { run, runs } = await setUp([sse(wire.call(OSLO + OSLO)), answer]);
    await run();
    expect(runs).toEqual([{ city: 'Oslo' }]);
  });

  test.each([
    ['auth', http(401, said(`Incorrect API key provided: ${KEY}.`))],
    ['quota', http(429, said('No credit.', 'insufficient_quota'))],
    ['refusal', sse(wire.say('', 'refusal'))],
    ['context_overflow', http(400, wire.overflow)],
  ])('%s is reported at once, without the key', async (code, fault) => {
    const { run, requests } = await setUp([fault, answer]);
    const error = await run().catch((failure) => failure);
    expect([error.code, error.contextWindow]).toEqual([code, code === 'context_overflow' ? 4096 : undefined]);
    expect(inspect(error, { depth: null })).not.toContain(KEY);
    expect(requests).toHaveLength(1);
  });

  test('a JSON body gives its answer, as a delta too', async () => {
    const { run, events } = await setUp([http(200, wire.whole(ANSWER))]);
    expect((await run()).text).toBe(ANSWER);
    expect(events.filter((event) => event.type === 'text-delta')).toMatchObject([{ text: ANSWER }]);
  });

  test('awkward framing and unknown events change nothing', async () => {
    const text = 'héllo 你好 😀';
    const events = frames([{ type: 'novel' }, ...wire.say(text)]);
    const bytes = Buffer.from(events.replaceAll('data: ', ': ping\n\ndata:').replaceAll('\n', '\r\n'));
    const { run } = await setUp([
      (response) => {
        for (const byte of bytes) response.write(Uint8Array.of(byte));
        response.end();
      },
    ]);
    expect((await run()).text).toBe(text);
  });

  test('text cut by the token limit is continued', async () => {
    const { run, requests } = await setUp([sse(wire.say('First half. ', 'length')), answer]);
    expect((await run()).text).toBe(`First half. ${ANSWER}`);
    expect(requests[1]?.raw).toContain('First half.');
  });

  test.each(['', '{"city":"Os'])('a call cut at %j never runs, and its repeat runs once', async (json) => {
    const { run, runs } = await setUp([sse(wire.call(json, 'length')), sse(wire.call(OSLO)), answer]);
    expect((await run()).text).toBe(ANSWER);
    expect(runs).toEqual([{ city: 'Oslo' }]);
  });

  test('a signature is replayed until the prefix changes', async () => {
    const { run, requests, prompt } = await setUp([sse(wire.call(OSLO)), answer]);
    await run();
    await run();
    prompt.instructions = 'Be thorough.';
    await run();
    expect(requests.map(({ raw }) => raw.includes(SIGNATURE))).toEqual([false, true, true, false]);
    expect(requests[3]?.raw).not.toContain('fc_1');
  });
});
