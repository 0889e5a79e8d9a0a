import {
  AgentError,
  addUsage,
  callModel,
  checkRange,
  cutText,
  type GenerateOptions,
  type JsonSchema,
  type LlmProvider,
  type Message,
  type ModelRequest,
  type ModelSettings,
  NO_USAGE,
  type Part,
  type Reply,
  type Schema,
  type Scope,
  textOf,
  type Usage,
} from '@x/agent-base';
import { Deadline } from './deadline.js';
import { type PartialAnswer, streamPartials } from './partials.js';
import { type Target, targetOf } from './target.js';

declare module '@x/agent-base' {
  interface ErrorDetails {
    /** The model's last text, when Focus could not use it. */
    rawResponse?: string;
  }
  interface AgentError {
    readonly rawResponse?: string;
  }
}

/** A valid answer. */
export interface Answer<T> {
  readonly result: T;
  /** The text that `result` was read from. */
  readonly rawResponse: string;
  /** All the requests that it took. */
  readonly usage: Usage;
}

/** Options of `ask`. */
export interface AskOptions<T = unknown> {
  /** How often an invalid answer is sent back with its errors. Default 2. */
  readonly reasks?: number;
  /** Further attempts after a retryable fault, for each request. Default 3. */
  readonly retries?: number;
  /** For the whole answer, with retries and re-asks. Default 10 minutes. */
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
  readonly settings?: Omit<ModelSettings, 'output' | 'toolChoice'>;
  /** What the model is shown instead of the schema, which still validates. */
  readonly jsonSchema?: JsonSchema;
  /** A tool's or middleware's scope, which makes the requests part of that run: budgeted, traced and cancelled. */
  readonly scope?: Pick<Scope, 'callModel'> & Partial<Pick<Scope, 'warn'>>;
  /** What the requests are called in that run. Default `focus`. */
  readonly purpose?: string;
  /** Called for each setting that had to be changed for the model. Default: `console.warn`, or the run of `scope`. */
  readonly onWarning?: GenerateOptions['onWarning'];
  /** Called as the answer arrives. After a retry or a re-ask it starts again. */
  readonly onPartial?: (partial: PartialAnswer<T>) => void;
}

export interface Task {
  readonly model: LlmProvider;
  readonly instructions: string;
}

/** All that stays the same from one input to the next. */
export interface Question<T> {
  readonly model: LlmProvider;
  readonly request: Omit<ModelRequest, 'messages'>;
  readonly target: Target<T>;
}

const DEFAULT_TIMEOUT_MS = 10 * 60_000;

export async function prepare<T>(task: Task, schema: Schema, options: AskOptions<T>): Promise<Question<T>> {
  checkRange({ reasks: options.reasks, retries: options.retries }, 0);
  checkRange({ timeoutMs: options.timeoutMs }, 1);
  const target = await targetOf<T>(schema, options.jsonSchema);
  // Local servers only constrain sampling with the schema, and some ignore it, so the model must also read it.
  const format = `Answer with one JSON object that matches this schema:\n${JSON.stringify(target.wire)}`;
  const instructions = `${task.instructions}\n\n${format}`.trim();
  const request = { ...options.settings, instructions, output: { name: 'answer', schema: target.wire } };
  return { model: task.model, request, target };
}

/** Asks until the answer is valid. `pace` may put a model behind a rate limit, whose waits do not count as time. */
export async function ask<T>(
  question: Question<T>,
  content: readonly Part[],
  options: AskOptions<T>,
  pace?: (model: LlmProvider, deadline: Deadline) => LlmProvider,
): Promise<Answer<T>> {
  const { reasks = 2, retries, timeoutMs = DEFAULT_TIMEOUT_MS, scope, purpose = 'focus', onPartial } = options;
  const { target } = question;
  const deadline = new Deadline(timeoutMs, options.signal);
  const model = pace?.(question.model, deadline) ?? question.model;
  const onWarning = (code: string, message: string): void => {
    // An answer about a document that the model never saw would be made up. This code lets a fallback model try.
    if (code === 'attachment_left_out') throw new AgentError('bad_request', `${message} Use another model or input.`);
    if (options.onWarning) options.onWarning(code, message);
    else if (scope?.warn) scope.warn(code, message);
    else console.warn(message);
  };
  const send = (messages: readonly Message[]): Promise<Reply> => {
    const request = { ...question.request, messages };
    const partials = onPartial && streamPartials((value) => onPartial(target.restore(value) as PartialAnswer<T>));
    const how = { ...partials, retries, onWarning, signal: deadline.signal };
    return scope ? scope.callModel(request, { ...how, model, purpose }) : callModel(model, request, how);
  };

  let messages: readonly Message[] = [{ role: 'user', content }];
  let usage = NO_USAGE;
  let rawResponse: string | undefined;
  try {
    for (let asked = 1; ; asked++) {
      const reply = await send(messages);
      usage = addUsage(usage, reply.usage);
      rawResponse = textOf(reply.content);
      checkFinish(reply, rawResponse);
      const read = await target.read(rawResponse);
      if (!read.issues) return { result: read.value, rawResponse, usage };
      const issues = `\n- ${read.issues.join('\n- ')}`;
      if (asked > reasks) {
        const found = `The model's answer was invalid ${asked === 1 ? 'once' : `${asked} times`}`;
        throw new AgentError('parse', `${found}. Its text is in \`rawResponse\`. The last problems:${issues}`);
      }
      messages = [...messages, ...correction(rawResponse, issues)];
    }
  } catch (thrown) {
    if (!(thrown instanceof AgentError)) throw thrown;
    throw new AgentError(thrown.code, thrown.message, { ...thrown, cause: thrown.cause, usage, rawResponse });
  } finally {
    deadline.end();
  }
}

function checkFinish({ finish }: Reply, text: string): void {
  if (finish === 'refusal') throw new AgentError('refusal', `The model refused. ${cutText(text, 1000)}`.trim());
  if (finish === 'length') {
    throw new AgentError('truncated', 'The output token limit cut the answer. Raise `settings.maxOutputTokens`.');
  }
}

function correction(answer: string, issues: string): Message[] {
  const text = `That answer is invalid:${issues}\nSend the whole answer again, corrected, as JSON alone.`;
  return [
    { role: 'assistant', content: [{ type: 'text', text: answer.trim() || '(no answer)' }] },
    { role: 'user', content: [{ type: 'text', text: text.toWellFormed() }] },
  ];
}
