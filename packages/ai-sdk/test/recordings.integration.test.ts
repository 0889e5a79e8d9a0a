import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { type AgentEvent, callModel, callsOf, createAgent, type LlmProvider } from '@x/agent-base';
import { describe, expect, test } from 'vitest';
import { drop, hang, http, type Reply, serve } from '../../agent-base/test/providers/server.js';
import { fromAiSdkModel } from '../src/index.js';
import { KEY, MODELS, quiet, user } from './models.js';

const { SHARED_DIR } = process.env;
if (!SHARED_DIR) throw new Error('Set SHARED_DIR, or run .ci/suites/ai-sdk.sh.');
const read = (path: string) => readFileSync(join(SHARED_DIR, 'fixtures/provider-streams', path), 'utf8');

// The Chat Completions recordings of other vendors are for those vendors' own SDK packages.
const recordings = Object.keys(MODELS).flatMap((wire) =>
  readdirSync(join(SHARED_DIR, 'fixtures/provider-streams', wire))
    .filter(
      (file) => file.endsWith('.sse') && (wire !== 'openai-chat' || /^(openai|llamacpp|vllm)-|error|length/.test(file)),
    )
    .map((file) => ({ wire, name: `${wire}/${file.replace('.sse', '')}` })),
);

// `@ai-sdk/openai` drops these vendors' additions to OpenAI's events, so the bridge never sees them.
const DROPPED_BY_SDK = {
  'openai-responses/deepseek-reasoning-text-call': (expected) => ({ ...expected, reasoning: '' }),
  'openai-chat/openrouter-error-mid-stream': () => expect.objectContaining({ finish: 'length', text: '' }),
};

const streamed = (body: string): Reply => http(200, body, { 'content-type': 'text/event-stream' });
const request = { messages: [user('Hi')] };

async function served(wire: string, reply: Reply, id = 'gpt-5', options = {}) {
  const { baseURL, requests } = await serve(reply);
  const providerOptions = { openai: { store: false } };
  return { requests, model: fromAiSdkModel(MODELS[wire](id, { baseURL }), { ...quiet, providerOptions, ...options }) };
}

/** An agent's first reply, in the form of an expected file. */
async function observe(model: LlmProvider) {
  const events: AgentEvent[] = [];
  try {
    for await (const event of createAgent({ model, retries: 0 }).stream('Hi')) {
      events.push(event);
      if (event.type !== 'reply') continue;
      const { text, reasoning, toolCalls, finish, usage } = event;
      const joined = (type) => events.map((one) => (one.type === type ? one.text : '')).join('');
      expect([joined('text-delta'), joined('reasoning-delta')]).toEqual([text, reasoning]);
      const counts = { input: usage.input, output: usage.output, cachedInput: usage.cachedInput || undefined };
      return { text, reasoning, toolCalls: toolCalls.map(({ name, args }) => ({ name, args })), finish, usage: counts };
    }
  } catch (error) {
    expect(error.message).toMatch(/Tool call validation failed|Token limit reached|exceeded your current quota/);
    return { error: true };
  }
}

test('every recording is there', () => {
  expect(recordings).toHaveLength(32);
});

describe.each(recordings)('$name', ({ wire, name }) => {
  const body = read(`${name}.sse`);
  const expected = JSON.parse(read(`${name}.expected.json`));

  test('gives the recorded reply', async () => {
    expect(await observe((await served(wire, streamed(body))).model)).toEqual(
      DROPPED_BY_SDK[name]?.(expected) ?? expected,
    );
  });

  if (expected.error) return;

  test('is no answer when it is cut before its finish reason', async () => {
    const end = body.search(/^.*("finish_reason": ?"|"message_delta"|"response\.(completed|incomplete)")/m);
    const { model, requests } = await served(wire, streamed(body.slice(0, end)));
    await expect(model.generate(request)).rejects.toMatchObject({ code: 'stream', retryable: true });
    expect(requests).toHaveLength(1);
  });

  test('has its signatures sent back to the same model only', async () => {
    const [same, other] = [await served(wire, streamed(body)), await served(wire, streamed(body), 'gpt-5-mini')];
    const { content, model } = await callModel(same.model, request);
    const results = callsOf(content).map(({ id, name }) => ({
      role: 'tool',
      callId: id,
      name,
      content: user('Done').content,
    }));
    const messages = JSON.parse(
      JSON.stringify([user('Hi'), { role: 'assistant', content, model }, ...results, user('Thanks')]),
    );
    await Promise.all([same.model.generate({ messages }), other.model.generate({ messages })]);
    const source = body.replace(/^.*"response\.(output_item\.added|completed|incomplete)".*$/gm, '');
    const signatures = [...source.matchAll(/"(?:signature|encrypted_content|data)": ?"([^"]+)"/g)].map(
      (match) => match[1],
    );
    expect(signatures.filter((signature) => !same.requests[1].raw.includes(signature))).toEqual([]);
    expect(signatures.filter((signature) => other.requests[0].raw.includes(signature))).toEqual([]);
  });
});

test.each(JSON.parse(read('http-errors.json')))('$vendor $status is $kind', async ({ vendor, kind, status, body }) => {
  const { model, requests } = await served(vendor === 'anthropic' ? vendor : 'openai-chat', http(status, body));
  await expect(model.generate(request)).rejects.toMatchObject({
    code: kind.replace('-', '_'),
    status,
    retryable: kind === 'rate-limit',
  });
  expect(requests).toHaveLength(1);
});

describe.each(Object.keys(MODELS))('%s', (wire) => {
  const echo = { error: { type: 'error', message: `No good: ${KEY}` } };

  test.each([
    [{ code: 'auth' }, http(401, echo)],
    [{ code: 'bad_request', retryable: false }, http(400, echo)],
    [{ code: 'rate_limit', retryAfterMs: 7000 }, http(429, echo, { 'retry-after': '7' })],
    [{ code: 'server', retryable: true }, http(502, `<html>${KEY}</html>`)],
    [{ code: 'connection', retryable: true }, drop],
    [{ code: 'stream', retryable: true }, streamed(`data: {"key": "${KEY}\n\n`)],
  ])('fails with %o, and holds no key', async (expected, reply) => {
    const error = await (await served(wire, reply)).model.generate(request).catch((thrown) => thrown);
    expect(error).toMatchObject(expected);
    expect(inspect(error, { depth: null, showHidden: true })).not.toContain(KEY);
  });

  test('gives up on a silent server', async () => {
    const { model } = await served(wire, hang, 'gpt-5', { stallMs: 50 });
    await expect(model.generate(request)).rejects.toMatchObject({ code: 'stream', retryable: true });
  });

  test('closes the connection when cancelled', async () => {
    const stop = new AbortController();
    const { model, requests } = await served(wire, () => stop.abort());
    await expect(model.generate(request, { signal: stop.signal })).rejects.toMatchObject({ code: 'cancelled' });
    await expect.poll(() => requests[0].closed, { timeout: 30_000 }).toBe(true);
  });
});

test('a reply that reached its finish reason counts, though the response never ends', async () => {
  const { model } = await served('anthropic', (response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(read('anthropic/text.sse'));
  });
  expect(await model.generate(request)).toMatchObject({ finish: 'stop' });
});
