import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { McpServer } from '@modelcontextprotocol/server';
import { afterEach, expect, test, vi } from 'vitest';
import { sendCall } from './call.js';
import type { Link } from './link.js';

afterEach(() => vi.useRealTimers());

/** A call that never ends, with a timeout of one second on a fake clock. */
async function endlessCall(mayBeAsked: boolean) {
  const server = new McpServer({ name: 's', version: '1' });
  const started = new Promise<() => Promise<void>>((resolve) => {
    server.registerTool('wait', {}, ({ mcpReq }) => {
      const params = { progressToken: mcpReq._meta?.progressToken ?? 0, progress: 1 };
      resolve(() => mcpReq.notify({ method: 'notifications/progress', params }));
      return new Promise<never>(() => {});
    });
  });
  const [near, far] = InMemoryTransport.createLinkedPair();
  const link = { client: new Client({ name: 'c', version: '1' }), questions: 0 };
  await Promise.all([server.connect(far), link.client.connect(near)]);
  vi.useFakeTimers();
  const failed = vi.fn();
  sendCall(link as Link, { tool: { name: 'wait', inputSchema: {} }, args: {} }, 1000, mayBeAsked).catch(failed);
  return { link, failed, progress: await started };
}

test.each([false, true])('progress extends the timeout (with onElicit: %s)', async (mayBeAsked) => {
  const { failed, progress } = await endlessCall(mayBeAsked);
  for (let round = 0; round < 5; round++) {
    await vi.advanceTimersByTimeAsync(900);
    await progress();
  }
  expect(failed).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1100);
  expect(failed).toHaveBeenCalledOnce();
});

test('the time that a user takes to answer does not count', async () => {
  const { link, failed } = await endlessCall(true);
  link.questions = 1;
  await vi.advanceTimersByTimeAsync(9990);
  link.questions = 0;
  await vi.advanceTimersByTimeAsync(900);
  expect(failed).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1100);
  expect(failed).toHaveBeenCalledOnce();
});
