import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { seed } from '../../../../scripts/seed.mjs';
import { type AgentEvent, callModel, createAgent, type LlmProvider } from '../../src/index.js';
import { resolveModel } from '../../src/providers/index.js';
import { assistant, result, user } from './messages.js';
import { http, type Reply, serve } from './server.js';
import { KEY, sent } from './wires.js';

const { SHARED_DIR } = process.env;
if (!SHARED_DIR) throw new Error('Set SHARED_DIR, or run .ci/suites/recordings.sh.');
const ROOT = join(SHARED_DIR, 'fixtures/provider-streams');
const readJson = (path: string) => JSON.parse(readFileSync(join(ROOT, path), 'utf8'));

const PRESETS = { 'openai-chat': 'compatible', 'openai-responses': 'openai', anthropic: 'anthropic', gemini: 'gemini' };
const recordings = Object.entries(PRESETS).flatMap(([wire, preset]) =>
  readdirSync(join(ROOT, wire))
    .filter((file) => file.endsWith('.sse'))
    .map((file) => ({
      name: `${wire}/${file}`,
      model: `${preset}/recorded`,
      bytes: readFileSync(join(ROOT, wire, file)),
      expected: readJson(`${wire}/${file.replace('.sse', '.expected.json')}`),
    })),
);
const errors: { vendor: string; kind: string; status: number; body: unknown }[] = readJson('http-errors.json');

/** An agent's first reply, in the form of an expected file. */
async function observe(model: LlmProvider) {
  const events: AgentEvent[] = [];
  const stop = new AbortController();
  const onEvent = (event: AgentEvent) => {
    if (!stop.signal.aborted) events.push(event);
    if (event.type === 'reply') stop.abort();
  };
  const failure = await createAgent({ model, retries: 0 })
    .run('Hi', { signal: stop.signal, onEvent })
    .catch((error) => error);
  const reply = events.find((event) => event.type === 'reply');
  if (!reply) {
    // The server's own error, not a failure to read it.
    expect(failure.message).toMatch(/Tool call validation failed|Token limit reached|exceeded your current quota/);
    return { error: true };
  }
  const streamed = (type: string) =>
    events.map((event) => (event.type === type && 'text' in event ? event.text : '')).join('');
  const { text, reasoning, toolCalls, finish, usage } = reply;
  expect([streamed('text-delta'), streamed('reasoning-delta')]).toEqual([text, reasoning]);
  return {
    text,
    reasoning,
    toolCalls: toolCalls.map(({ name, args }) => ({ name, args })),
    finish,
    usage: { input: usage.input, output: usage.output, cachedInput: usage.cachedInput || undefined },
  };
}

function cut(bytes: Buffer, offsets: number[]): Buffer[] {
  const edges = [0, ...offsets.sort((a, b) => a - b)];
  return edges.map((start, index) => bytes.subarray(start, edges[index + 1]));
}

// Each write is an HTTP chunk of its own, which the client reads apart however the packets fall.
const inPieces =
  (pieces: Buffer[]): Reply =>
  (response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const piece of pieces) response.write(piece);
    response.end();
  };

test('every recording is there', () => {
  expect([recordings.length, errors.length]).toEqual([48, 17]);
});

describe.each(recordings)('$name', ({ model, bytes, expected }) => {
  async function served(pieces: Buffer[]) {
    return resolveModel(model, { baseURL: (await serve(inPieces(pieces))).baseURL, apiKey: KEY });
  }

  test('whole', async () => {
    expect(await observe(await served([bytes]))).toEqual(expected);
  });

  test('split at arbitrary bytes', async () => {
    const offsets = fc.array(fc.integer({ min: 1, max: bytes.length - 1 }), {
      minLength: 1,
      maxLength: 500,
      size: 'max',
    });
    for (const sample of fc.sample(offsets, { seed, numRuns: 5 })) {
      expect(await observe(await served(cut(bytes, sample)))).toEqual(expected);
    }
  });

  test('a byte at a time, through fetch', async () => {
    let at = 0;
    const body = new ReadableStream({
      pull: (controller) => (at < bytes.length ? controller.enqueue(bytes.subarray(at, ++at)) : controller.close()),
    });
    const fetch = async () => new Response(body);
    expect(await observe(resolveModel(model, { baseURL: 'http://recorded.test', apiKey: KEY, fetch }))).toEqual(
      expected,
    );
  });

  if (expected.error) return;

  test('with its signatures sent back to the same model only', async () => {
    const { content } = await callModel(await served([bytes]), { messages: [user('Hi')] });
    const results = content.flatMap((part) => (part.type === 'tool-call' ? [result(part.id, 'Done')] : []));
    const messages = [user('Hi'), assistant(model, ...content), ...results, user('Thanks')];
    // The Responses API gives each item's data three times over, and only the finished item's is to be used.
    const source = bytes.toString().replace(/^.*"response\.(output_item\.added|completed|incomplete)".*$/gm, '');
    const pattern = /"(?:signature|thoughtSignature|encrypted_content|data)": ?"([^"]+)"/g;
    const signatures = [...source.matchAll(pattern)].map((match) => match[1] ?? '');
    const [same, other] = [await sent(model, { messages }), await sent(`${model}-next`, { messages })];
    expect(signatures.filter((signature) => same.raw.includes(signature))).toEqual(signatures);
    expect(signatures.filter((signature) => other.raw.includes(signature))).toEqual([]);
  });
});

test.each(errors)('$vendor $status is $kind', async ({ vendor, kind, status, body }) => {
  const { baseURL } = await serve(http(status, body));
  const outcome = resolveModel(`${vendor}/m`, { baseURL, apiKey: KEY }).generate({ messages: [user('Hi')] });
  const error = await outcome.catch((failure) => failure);
  expect(error).toMatchObject({ code: kind.replace('-', '_'), status, retryable: kind === 'rate-limit' });
  expect(error.contextWindow).toBe(kind === 'context-overflow' ? 512 : undefined);
});
