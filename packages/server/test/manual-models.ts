import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { GenerateOptions, LlmProvider, ModelReply } from '@x/agent-base';
import { onTestFinished, vi } from 'vitest';

const PATIENCE = { timeout: 60_000, interval: 5 };

/** A model whose replies the test writes, piece by piece. */
export function manualModel() {
  const waiting: { say(text: string): void; end(): void; fail(error: Error): void }[] = [];
  const model: LlmProvider = {
    id: 'manual/model',
    generate: (_, { onDelta }: GenerateOptions = {}) =>
      new Promise<ModelReply>((resolve, fail) => {
        let text = '';
        const usage = { input: 0, output: 0, cachedInput: 0 };
        waiting.push({
          fail,
          say(more) {
            text += more;
            onDelta?.({ type: 'text-delta', text: more });
          },
          end: () => resolve({ content: [{ type: 'text', text }], finish: 'stop', usage }),
        });
      }),
  };
  return { model, next: () => vi.waitUntil(() => waiting.shift(), PATIENCE) };
}

/** A Chat Completions server whose replies the test writes, piece by piece. */
export async function startModel() {
  const waiting: ServerResponse[] = [];
  const server = createServer((request, response) => {
    request.resume();
    waiting.push(response.writeHead(200, { 'content-type': 'text/event-stream' }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  async function next() {
    await vi.waitUntil(() => waiting.length > 0, PATIENCE);
    const response = waiting.shift() as ServerResponse;
    const write = (choice: object) => response.write(`data: ${JSON.stringify({ choices: [choice] })}\n\n`);
    return {
      say: (content: string) => write({ delta: { content } }),
      call(name: string, args: object) {
        const call = { index: 0, id: crypto.randomUUID(), function: { name, arguments: JSON.stringify(args) } };
        write({ delta: { tool_calls: [call] } });
      },
      refuse() {
        write({ delta: {}, finish_reason: 'content_filter' });
        response.end('data: [DONE]\n\n');
      },
      cut: () => response.destroy(),
      end() {
        write({ delta: {}, finish_reason: 'stop' });
        response.end('data: [DONE]\n\n');
      },
    };
  }
  const BASE_URL = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return { next, settings: { MODEL: 'compatible/test', BASE_URL } };
}
