import type { Agent } from '@x/agent-base';

/** What a slash command can see and do. */
export interface CliCommandContext {
  readonly agent: Agent;
  readonly session: string;
  /** Aborts on Ctrl-C. */
  readonly signal: AbortSignal;
  print(text: string): void;
  /** Asks the user for a line. It gives nothing if they leave, or on an abort. */
  ask(question: string, signal?: AbortSignal): Promise<string | undefined>;
  /** Sends the agent a message, as if it had been typed. */
  send(message: string): Promise<void>;
}

/** A slash command of your own. */
export interface CliCommand {
  readonly description: string;
  /** A letter that, with Alt, runs it. */
  readonly shortcut?: string;
  /** `args` is what follows the name. Text that it returns is printed. */
  run(args: string, context: CliCommandContext): unknown;
}
