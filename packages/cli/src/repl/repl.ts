import type { Agent, Scope } from '@x/agent-base';
import type { Terminal } from '../terminal/terminal.js';
import type { CliCommand } from './command.js';
import type { CliReplOptions } from './options.js';
import type { Outputs } from './outputs.js';

/** What the built-in commands use of a running REPL. */
export interface Repl {
  readonly options: CliReplOptions;
  readonly terminal: Terminal;
  readonly commands: ReadonlyMap<string, CliCommand>;
  readonly outputs: Outputs;
  readonly name: string;
  readonly session: string;
  agent: Agent;
  hasLeft: boolean;
  send(input: string | undefined, signal: AbortSignal): Promise<void>;
  switchTo(session: string, signal: AbortSignal): Promise<void>;
  modelId(signal: AbortSignal): Promise<string>;
  look<T>(signal: AbortSignal, read: (scope: Scope) => T | Promise<T>): Promise<T>;
}
