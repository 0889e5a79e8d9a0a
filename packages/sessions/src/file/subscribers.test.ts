import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FORMAT_VERSION } from '@x/agent-base';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { eventChannel, fileStore } from '../index.js';

const ids = Array.from({ length: 300 }, (_, index) => `chat-${index}`);
let root = '';

beforeEach(() => {
  root = fs.mkdtempSync(join(tmpdir(), 'subscribers-'));
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'setTimeout'] });
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  fs.rmSync(root, { recursive: true });
});

test('many subscribers share one timer, and each hears only its own session', async () => {
  const [channel, other] = [eventChannel(fileStore(root)), eventChannel(fileStore(root))];
  const heard = [];
  const stops = await Promise.all(ids.map((id) => channel.subscribe(id, (text) => heard.push([id, text]))));
  expect(vi.getTimerCount()).toBe(1);

  stops[0]();
  for (const id of ['chat-0', 'chat-7', 'nobody']) await other.publish(id, 'two\nlines');
  vi.advanceTimersByTime(20);
  expect(heard).toEqual([['chat-7', 'two\nlines']]);

  for (const stop of stops) stop();
  vi.advanceTimersByTime(5000);
  expect(vi.getTimerCount()).toBe(0);
  expect(fs.readdirSync(join(root, '.live'))).toEqual([]);
});

test("a dead subscriber's folder is removed, by a publisher or by the next subscriber", async () => {
  for (const name of ['a/s', 'b/other']) {
    fs.mkdirSync(join(root, '.live', name[0]), { recursive: true });
    fs.writeFileSync(join(root, '.live', name), '');
  }
  fs.utimesSync(join(root, '.live/b'), 1, 1);
  const channel = eventChannel(fileStore(root));
  await channel.publish('s', 'Hello');
  expect(fs.readdirSync(join(root, '.live'))).toEqual(['b']);
  (await channel.subscribe('s', () => {}))();
  vi.advanceTimersByTime(5000);
  expect(fs.readdirSync(join(root, '.live'))).toEqual([]);
});

test('an idle poll looks at few of many watched logs, and a change is still heard', async () => {
  const store = fileStore(root);
  const heard = [];
  const stops = ids.map((id) => store.watch(id, () => heard.push(id)));
  vi.advanceTimersByTime(100);
  heard.length = 0;
  const stat = vi.spyOn(fs, 'statSync');
  vi.advanceTimersByTime(100);
  expect(stat.mock.calls.length).toBeLessThan(40);

  const noticed = new Promise((resolve) => {
    const own = fs.watch(root, () => setImmediate(() => resolve(own.close())));
  });
  await fileStore(root).append('chat-299', [{ v: FORMAT_VERSION, at: 1, type: 'note', key: 'a' }], { at: 0 });
  await noticed;
  vi.advanceTimersByTime(100);
  expect(heard).toEqual(['chat-299']);
  for (const stop of stops) stop();
});

test('every log is polled where the system has no watches left', async () => {
  vi.spyOn(fs, 'watch').mockImplementation(() => {
    throw new Error('ENOSPC');
  });
  const store = fileStore(root);
  const heard = [];
  for (const id of ids) store.watch(id, () => heard.push(id));
  vi.advanceTimersByTime(100);
  heard.length = 0;
  await fileStore(root).append('chat-299', [{ v: FORMAT_VERSION, at: 1, type: 'note', key: 'a' }], { at: 0 });
  vi.advanceTimersByTime(100);
  expect(heard).toEqual(['chat-299']);
});
