import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AgentError, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { Focus } from './index.js';

const schema = z.object({ echo: z.string() });
const documents = (count) => Array.from({ length: count }, (_, index) => `doc ${index}`);
const inputOf = ({ messages }) => textOf(messages[0].content);
const echo = (request) => (inputOf(request) === 'bad' ? 'No JSON.' : JSON.stringify({ echo: inputOf(request) }));

async function collect(iterable, items = []) {
  for await (const item of iterable) items.push(item);
  return items.sort((a, b) => a.index - b.index);
}

async function run(inputs, options, script = echo, instructions = 'Echo.') {
  const model = scriptedModel(script);
  const items = await collect(new Focus(model, instructions).askMany(inputs, schema, options));
  return { items, asked: model.requests.map(inputOf) };
}

function scratchFile() {
  const directory = mkdtempSync(join(tmpdir(), 'focus-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return join(directory, 'answers.ndjson');
}

function fakeClock() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => vi.useRealTimers());
}

test('bad documents fail alone', async () => {
  const onProgress = vi.fn();
  const script = (request) =>
    inputOf(request) === 'huge' ? new AgentError('context_overflow', 'Big.') : echo(request);
  const { items } = await run(['a', 'bad', '', null, 'huge', 'b'], { onProgress }, script);
  expect(items.map((item) => item.error?.code ?? item.result.echo)).toEqual([
    'a',
    'parse',
    'invalid_input',
    'invalid_input',
    'context_overflow',
    'b',
  ]);
  expect(onProgress).toHaveBeenLastCalledWith(expect.objectContaining({ done: 6, failed: 4, restored: 0 }));
});

test('reads no further ahead than the concurrency, and leaving cancels what is under way', async () => {
  let pulled = 0;
  let closed = false;
  function* endless() {
    try {
      for (;;) yield `doc ${pulled++}`;
    } finally {
      closed = true;
    }
  }
  let stuck;
  const model = scriptedModel((request, { signal }) => {
    if (inputOf(request) !== 'doc 0') return echo(request);
    stuck = signal;
    return new Promise(() => {});
  });
  let seen = 0;
  for await (const _ of new Focus(model, '').askMany(endless(), schema, { concurrency: 4 })) {
    await new Promise(setImmediate);
    expect(pulled).toBeLessThanOrEqual(++seen + 4);
    if (seen === 50) break;
  }
  expect(stuck.aborted).toBe(true);
  await vi.waitFor(() => expect(closed).toBe(true));
});

test('a source that throws loses none of the answers under way', async () => {
  async function* broken() {
    yield* ['a', 'b'];
    throw new Error('disk');
  }
  const items = [];
  await expect(collect(new Focus(scriptedModel(echo), '').askMany(broken(), schema), items)).rejects.toThrow('disk');
  expect(items).toHaveLength(2);
});

test.each([
  ['auth', {}, 8],
  ['connection', { retryable: true }, 58],
])('a fault that all would meet ends the batch: %s', async (code, details, most) => {
  const script = vi.fn(() => new AgentError(code, 'No.', details));
  await expect(run(documents(500), { retries: 0 }, script)).rejects.toMatchObject({ code });
  expect(script.mock.calls.length).toBeLessThanOrEqual(most);
});

test('a signal cancels it', async () => {
  const controller = new AbortController();
  const script = () => new Promise(() => controller.abort());
  await expect(run(documents(50), { signal: controller.signal }, script)).rejects.toMatchObject({ code: 'cancelled' });
});

test('a signal cancels it while the source has nothing to give', async () => {
  const controller = new AbortController();
  async function* stalled() {
    yield await new Promise(() => controller.abort());
  }
  await expect(run(stalled(), { signal: controller.signal })).rejects.toMatchObject({ code: 'cancelled' });
});

test('one text is not a list of inputs', async () => {
  await expect(run('text')).rejects.toMatchObject({ code: 'invalid_input' });
});

test.each([
  ['requests', { requestsPerMinute: 600 }],
  ['tokens', { tokensPerMinute: 600 * 500 }],
])('keeps between 90% and 100% of a limit on %s, and waiting is no timeout', async (_, limits) => {
  fakeClock();
  const times = [];
  const script = (request) =>
    times.push(performance.now()) && { text: echo(request), usage: { input: 400, output: 100 } };
  const running = run([...documents(1500), 'bad'], { ...limits, timeoutMs: 50 }, script);
  await vi.runAllTimersAsync();
  expect((await running).items.filter((item) => item.error).map((item) => item.error.code)).toEqual(['parse']);
  const spans = times.slice(600).map((time, index) => time - times[index]);
  expect(Math.min(...spans)).toBeGreaterThanOrEqual(60_000);
  expect(Math.max(...spans)).toBeLessThan(60_000 / 0.9);
});

test('a delay that the server asks of one request holds back all', async () => {
  fakeClock();
  const times = [];
  const refusal = new AgentError('rate_limit', 'Slow down.', { retryable: true, retryAfterMs: 5000 });
  const script = (request) => (times.push(performance.now()) === 1 ? refusal : echo(request));
  const running = run(documents(10), { requestsPerMinute: 600 }, script);
  await vi.runAllTimersAsync();
  expect((await running).items.every((item) => item.result)).toBe(true);
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(5000);
});

test('a restart pays only for what is new, in any order', async () => {
  const checkpoint = scratchFile();
  await run(['a', 'bad', 'é😀'], { checkpoint });
  const { items, asked } = await run(['new', 'é😀', 'bad', 'a'], { checkpoint });
  expect(asked).toEqual(['new']);
  expect(items.map((item) => [item.restored, item.error?.code ?? item.result.echo])).toEqual([
    [false, 'new'],
    [true, 'é😀'],
    [true, 'parse'],
    [true, 'a'],
  ]);
  expect((await run(['a', 'bad'], { checkpoint, retryFailed: true }, () => '{"echo":"fixed"}')).asked).toEqual(['bad']);
  expect((await run(['bad'], { checkpoint })).items[0].result).toEqual({ echo: 'fixed' });
  expect((await run(['a'], { checkpoint }, echo, 'Other instructions.')).asked).toEqual(['a']);
});

test.each([
  ['cut by a kill', (text) => text.slice(0, -20), ['b']],
  ['padded by a power cut', (text) => `${text}\0\0\0`, []],
  ['saved with CR alone', (text) => text.replaceAll('\n', '\r'), []],
  ['saved on Windows', (text) => `\ufeff${text.replaceAll('\n', '\r\n\r\n').trimEnd()}`, []],
])('reads a checkpoint that was %s', async (_, change, again) => {
  const checkpoint = scratchFile();
  const long = 'a'.repeat(200_000);
  await run([long, 'b'], { checkpoint, concurrency: 1 });
  writeFileSync(checkpoint, change(readFileSync(checkpoint, 'utf8')));
  expect((await run([long, 'b', 'c'], { checkpoint, concurrency: 1 })).asked).toEqual([...again, 'c']);
  expect((await run([long, 'b', 'c'], { checkpoint })).asked).toEqual([]);
});

test.each([
  ['checkpoint', 'name,city\n'],
  ['checkpoint', '{"name":"Ada"}\n'],
  ['newer_format', '{"focus":2}\n'],
])("leaves another's file alone: %s", async (code, text) => {
  const checkpoint = scratchFile();
  writeFileSync(checkpoint, text);
  await expect(run(['a'], { checkpoint })).rejects.toMatchObject({ code });
  expect(readFileSync(checkpoint, 'utf8')).toBe(text);
});

test.each([
  ['broken JSON', (line) => line.slice(0, -9)],
  ['a broken key', (line) => line.replace('"key":"', '"key":"?')],
  ['no usage', (line) => line.replace('"usage"', '"usag"')],
])('a record with %s is named before anything is paid for', async (_, damage) => {
  const checkpoint = scratchFile();
  await run(['a', 'b', 'c'], { checkpoint, concurrency: 1 });
  const lines = readFileSync(checkpoint, 'utf8').split('\n');
  writeFileSync(checkpoint, lines.with(1, damage(lines[1])).join('\r\n'));
  const script = vi.fn(echo);
  await expect(run(['a', 'b', 'c'], { checkpoint }, script)).rejects.toThrow(/^Line 2 of .* delete the line/);
  expect(script).not.toHaveBeenCalled();
  writeFileSync(checkpoint, lines.toSpliced(1, 1).join('\n'));
  expect((await run(['a', 'b', 'c'], { checkpoint })).asked).toEqual(['b']);
});
