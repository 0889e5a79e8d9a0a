import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { type JSONRPCMessage, serializeMessage, type Transport } from '@modelcontextprotocol/client';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import { AgentError, messageOf } from '@x/agent-base';
import { networkSettings } from '../environment.js';
import type { McpLocalServer } from '../options.js';
import { type ProcessGroup, startGroup } from './process-group.js';

const MAX_MESSAGE_MIB = 64;
const KEPT_STDERR_BYTES = 32_768;
/** How long the pipes of a process that has exited may stay open, held by one of its children. */
const DRAIN_MS = 200;

/** The stdio transport. The SDK's own cannot start a process group, and so leaves orphans. */
export class ProcessTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** Why the connection ended, when that was not by `close`. */
  ending?: string;
  readonly #config: McpLocalServer;
  #partial = '';
  #group?: ProcessGroup;
  #stderr: Buffer = Buffer.alloc(0);
  #closed = false;

  constructor(config: McpLocalServer) {
    this.#config = config;
  }

  /** The SDK knows a stdio transport by `pid` and `stderr`, and then takes an unanswered probe for an older server. */
  get pid(): number | undefined {
    return this.#group?.child.pid;
  }

  /** The end of what the server has written there. */
  get stderr(): string {
    const text = this.#stderr.toString();
    // Half a secret would not be recognised, so a line that was cut goes too.
    return this.#stderr.length < KEPT_STDERR_BYTES ? text : text.replace(/^[^\n]*\n|^\S*/, '');
  }

  async start(): Promise<void> {
    if (this.#closed) throw new AgentError('cancelled', 'The server was closed before it started.');
    const { command, args = [], env, cwd } = this.#config;
    try {
      this.#group = startGroup(command, args, {
        env: { ...getDefaultEnvironment(), ...networkSettings(env), ...env },
        cwd,
      });
      this.#listen(this.#group);
      await once(this.#group.child, 'spawn');
    } catch (thrown) {
      throw new AgentError('config', whyNotStarted(thrown, this.#config));
    }
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (!this.#group || this.#closed || this.ending) throw new AgentError('mcp_unavailable', 'The server has stopped.');
    this.#group.child.stdin.write(serializeMessage(message));
  }

  async close(): Promise<void> {
    if (!this.#closed) {
      this.#closed = true;
      this.onclose?.();
    }
    await this.#group?.end();
    for (const pipe of this.#group?.child.stdio ?? []) pipe?.destroy();
  }

  #listen({ child }: ProcessGroup): void {
    for (const source of [child, child.stdin, child.stdout, child.stderr]) {
      source?.on('error', (error) => this.onerror?.(error));
    }
    child.stdout?.setEncoding('utf8').on('data', (chunk: string) => this.#read(chunk));
    child.stderr?.on('data', (chunk: Buffer) => {
      const joined = chunk.length >= KEPT_STDERR_BYTES ? chunk : Buffer.concat([this.#stderr, chunk]);
      this.#stderr = joined.subarray(-KEPT_STDERR_BYTES);
    });
    child.on('close', () => void this.close());
    child.on('exit', (code, signal) => {
      if (!this.#closed)
        this.ending ??= signal ? `The server was ended by ${signal}.` : `The server exited with code ${code}.`;
      setTimeout(() => void this.close(), DRAIN_MS).unref();
    });
  }

  /** The SDK's `ReadBuffer` would check each message against a schema, which the client then does again. */
  #read(chunk: string): void {
    if (this.#closed) return;
    const lines = chunk.split('\n');
    lines[0] = this.#partial + lines[0];
    this.#partial = lines.pop() as string;
    for (const line of lines) {
      // Some servers log here. An exception for each line of a flood would stall the host.
      if (!line.trimStart().startsWith('{')) continue;
      try {
        this.onmessage?.(JSON.parse(line));
      } catch (thrown) {
        this.onerror?.(thrown as Error);
      }
    }
    if (this.#partial.length <= MAX_MESSAGE_MIB * 2 ** 20) return;
    this.ending = `The server sent a message of over ${MAX_MESSAGE_MIB} MiB.`;
    this.#partial = '';
    void this.close();
  }
}

function whyNotStarted(thrown: unknown, { command, args = [], cwd }: McpLocalServer): string {
  if ((thrown as NodeJS.ErrnoException).code !== 'ENOENT')
    return `The server could not be started: ${messageOf(thrown)}`;
  if (cwd && !existsSync(cwd)) return `The working directory ${cwd} does not exist.`;
  const fix = args.length === 0 && /\s/.test(command) ? 'Put its arguments in `args`' : 'Install it, or give its path';
  return `The command "${command}" was not found. ${fix}.`;
}
