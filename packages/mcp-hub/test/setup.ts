import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type AgentEvent, type CallToolOptions, callTool, createAgent, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { onTestFinished, vi } from 'vitest';
import { McpHub, type McpHubOptions, type McpServerConfig } from '../src/index.js';

export const API_KEY = 'sk-live-0123456789';

export const until = <T>(check: () => T) => vi.waitFor(check, { timeout: 45_000, interval: 10 });

export function scratch() {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), 'mcp-hub-')));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

export function write(file: string, content: string | Buffer | object) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(
    `${file}.new`,
    typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
  );
  renameSync(`${file}.new`, file);
  return file;
}

/** A config for faulty-server.mjs, and a view of what its processes did. */
export function faulty(setup: object = {}) {
  const file = write(join(scratch(), 'setup.json'), setup);
  const logged = (word: string) =>
    (existsSync(`${file}.log`) ? readFileSync(`${file}.log`, 'utf8').split('\n') : [])
      .filter((line) => line.startsWith(word))
      .map((line) => line.slice(word.length + 1));
  const args = [join(import.meta.dirname, 'faulty-server.mjs')];
  return {
    config: { command: process.execPath, args, env: { SETUP: file, API_KEY } },
    set: (next: object) => write(file, next),
    logged,
    pids: () => logged('start').map(Number),
  };
}

export function hubOf(servers: Record<string, McpServerConfig>, options: McpHubOptions = {}) {
  const hub = new McpHub({ reconnectDelayMs: 20, ...options });
  for (const [name, config] of Object.entries(servers)) hub.addServer(name, config);
  onTestFinished(() => hub.close());
  return hub;
}

/** Calls a hub's tool as an agent would, with approval given. */
export async function call(hub: McpHub, name: string, args: object = {}, options: CallToolOptions = {}) {
  const tool = (await hub.listTools()).find((each) => each.name === name);
  if (!tool) throw new Error(`No tool ${name}: ${JSON.stringify(hub.status())}`);
  const { status, content = [] } = await callTool(tool, args, { approve: () => 'allow-once', ...options });
  return { status, text: textOf(content) };
}

/** The tools that a model is offered in one step, and the run's events. */
export async function step(hub: McpHub) {
  const model = scriptedModel(['ok']);
  const events: AgentEvent[] = [];
  await createAgent({ model, use: [hub] }).run('Hi', { onEvent: (event) => events.push(event) });
  const warnings = events.flatMap((event) => (event.type === 'warning' ? [event.message] : []));
  return { tools: model.requests[0]?.tools?.map((tool) => tool.name) ?? [], events, warnings };
}

export async function listen(listener: RequestListener) {
  const server = createServer(listener);
  const start = (port: number) => new Promise<void>((done) => server.listen(port, '127.0.0.1', done));
  const stop = () => new Promise<void>((done) => server.close(() => done()).closeAllConnections());
  await start(0);
  const { port } = server.address() as AddressInfo;
  onTestFinished(stop);
  const origin = `http://127.0.0.1:${port}`;
  return { origin, url: `${origin}/mcp`, stop, start: () => start(port), cut: () => server.closeAllConnections() };
}

/** A zombie counts as gone: where nothing reaps orphans, one stays for ever. */
export function isRunning(pid: number) {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
