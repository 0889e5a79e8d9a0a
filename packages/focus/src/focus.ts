import { AgentError, type Infer, type LlmProvider, type Schema } from '@x/agent-base';
import { type Answer, type AskOptions, ask, prepare, type Task } from './ask.js';
import { type AskManyItem, type AskManyOptions, askMany } from './ask-many.js';
import { contentOf, type FocusInput } from './input.js';

/** One narrow job for a model: the same instructions for any number of inputs, each answered with a typed value. */
export class Focus {
  readonly #task: Task;

  constructor(model: LlmProvider, instructions: string) {
    if (typeof model?.generate !== 'function' || typeof instructions !== 'string') {
      throw new AgentError(
        'config',
        "Give a provider and instructions: new Focus(resolveModel('openai/…'), 'Find …').",
      );
    }
    this.#task = { model, instructions: instructions.toWellFormed() };
  }

  /** Resolves to a value that the schema accepts, or rejects with an `AgentError`. */
  async ask<const S extends Schema>(
    input: FocusInput,
    schema: S,
    options: AskOptions<Infer<S>> = {},
  ): Promise<Answer<Infer<S>>> {
    return ask(await prepare<Infer<S>>(this.#task, schema, options), contentOf(input), options);
  }

  /** Asks about each input, and yields a result or an error for each as it ends. Leaving early cancels the rest. */
  askMany<const S extends Schema, Input extends FocusInput>(
    inputs: Iterable<Input> | AsyncIterable<Input>,
    schema: S,
    options: AskManyOptions = {},
  ): AsyncGenerator<AskManyItem<Infer<S>, Input>, void> {
    return askMany(this.#task, inputs, schema, options);
  }
}
