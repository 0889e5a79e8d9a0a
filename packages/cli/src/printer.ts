import { type AgentEvent, cutText, textOf } from '@x/agent-base';

/** Shows control characters as symbols, so that a model or a tool cannot command the terminal. */
export function neutralise(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) =>
    character === '\r' ? '' : '\ufffd',
  );
}

/** Writes a run's events for a person to read, as they happen. */
export class CliEventPrinter {
  readonly #output: NodeJS.WritableStream;
  #midLine = false;

  constructor(output: NodeJS.WritableStream) {
    this.#output = output;
  }

  /** Pass this as `onEvent`. */
  readonly print = (event: AgentEvent): void => {
    if (event.type === 'text-delta') this.#write(event.text);
    else if (event.type === 'attempt-discarded' && event.text) this.#line(`[discarded: ${event.reason}]`);
    else if (event.type === 'tool-started') this.#line(`> ${event.name} ${cutText(JSON.stringify(event.args), 200)}`);
    else if (event.type === 'tool-finished') this.#line(`< ${cutText(textOf(event.content), 200)}`);
    else if (event.type === 'warning') this.#line(`[${event.message}]`);
    else if (event.type === 'run-finished' && this.#midLine) this.#write('\n');
  };

  #line(text: string): void {
    this.#write(`${this.#midLine ? '\n' : ''}${text}\n`);
  }

  #write(text: string): void {
    this.#output.write(neutralise(text));
    this.#midLine = !text.endsWith('\n');
  }
}
