import type { Agent, Part } from '@x/agent-base';
import type { Grants } from '@x/guard';
import type { Skill } from '@x/skills';
import type { Shell } from '@x/tools-bash';
import type { Checkpoints } from '@x/tools-fs';
import type { FileReader } from '../terminal/approval.js';
import type { CliInput } from '../terminal/keyboard.js';
import type { CliOutput } from '../terminal/output.js';
import type { CliCommand } from './command.js';

/** Turns the files that a message names into parts of it. */
export interface Attachments {
  /** The parts to send after a message. `tell` prints a line for the user. */
  attach(message: string, tell: (text: string) => void): Promise<readonly Part[]>;
  /** What a word that the user has begun could become. */
  complete(word: string): Promise<readonly string[]>;
  /** Saves the clipboard's image, and gives its path. */
  paste?(): Promise<string>;
}

/** Options of `CliRepl`. */
export interface CliReplOptions {
  readonly agent: Agent;
  /** Shown at the start, and begins the ids of its sessions. Default `agent`. */
  readonly name?: string;
  /** The session to continue. Default: a new one. */
  readonly session?: string;
  /** Called at each change of session, by `/reset` or `/load`. */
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
  /** The agent's `grants()`. "Always" then gives those, and `/grants` lists and revokes them. */
  readonly grants?: Grants;
  /** The agent's `checkpoints()`, for `/diff`, `/undo` and `/rewind`. */
  readonly checkpoints?: Checkpoints;
  /** Runs what the user types after `!`. */
  readonly shell?: Shell;
  /** Hides secrets in the output of those commands, before the model sees it. */
  readonly mask?: (text: string) => string | Promise<string>;
  readonly attachments?: Attachments;
  /** Default: the process's own. */
  readonly input?: CliInput;
  readonly output?: CliOutput;
}
