import { type AgentEvent, textOf } from '@x/agent-base';
import { subjectOf } from '../terminal/describe.js';
import type { Terminal } from '../terminal/terminal.js';
import { oneLine, plainLines } from '../terminal/text.js';

const MAX_KEPT = 50;

/** The results of the latest calls, for a user who wants more than their last lines. */
export class Outputs {
  #calls: Extract<AgentEvent, { type: 'tool-finished' }>[] = [];

  record(event: AgentEvent): void {
    if (event.type === 'tool-finished') this.#calls = [event, ...this.#calls.slice(0, MAX_KEPT - 1)];
  }

  /** Prints the result of the newest call, or with 2, of the one before that. */
  show(terminal: Terminal, back = 1): void {
    const call = this.#calls[back - 1];
    if (!call) {
      terminal.say(this.#calls.length > 0 ? `Give a number from 1 to ${this.#calls.length}.` : 'No tool has run yet.');
      return;
    }
    const { name, args = {}, content } = call;
    const code = name === 'run_code' ? `${args.code}\n\n` : '';
    terminal.say(oneLine(`${name} ${code ? '' : subjectOf(args)}`, terminal.screen.columns - 1), 'bold');
    terminal.screen.above(`${plainLines(code + textOf(content)).join('\n')}\n`);
  }
}
