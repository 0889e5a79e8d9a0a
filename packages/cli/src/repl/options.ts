import type { Agent } from '@x/agent-base';
import type { Skill } from '@x/skills';
import type { FileReader } from '../terminal/approval.js';
import type { CliInput } from '../terminal/keyboard.js';
import type { CliOutput } from '../terminal/output.js';
import type { CliCommand } from './command.js';

/** Options of `CliRepl`. */
export interface CliReplOptions {
  readonly agent: Agent;
  /** Shown at the start, and begins the ids of its sessions. Default `agent`. */
  readonly name?: string;
  /** The session to continue. Default: a new one. */
  readonly session?: string;
  /** Hears of each change of session, by `/reset` or `/load`. */
  readonly onSession?: (session: string) => void;
  /** More slash commands, by name. They can replace the built-in ones. */
  readonly commands?: Readonly<Record<string, CliCommand>>;
  /** The skills that the agent's `skills()` has, for `/help` and completion. */
  readonly skills?: readonly Skill[];
  /** Gives the agent for `/model NAME [URL]`. It must have the same store. */
  readonly withModel?: (model: string, baseURL?: string) => Agent | Promise<Agent>;
  /** Earlier input, oldest first, and where to keep more. Default: in memory. */
  readonly history?: { readonly lines: readonly string[]; add(line: string): void };
  /** Lets an approval show a change against the file as it is. */
  readonly readFile?: FileReader;
  /** Default: the process's own. */
  readonly input?: CliInput;
  readonly output?: CliOutput;
}
