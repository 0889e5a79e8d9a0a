import { AgentError } from '../error.js';
import { historyProblem } from '../kit/check-history.js';
import type { ReplyPart } from '../model/message.js';
import type { Finish, GenerateOptions, LlmProvider, ModelReply, ModelRequest, Usage } from '../model/provider.js';
import { estimateTokens, messageTokens } from '../model/usage.js';

/** A reply in short form. */
export interface ScriptedReply {
  readonly text?: string;
  readonly reasoning?: string;
  /** A string as `args` is sent as it is, so it can be broken JSON. */
  readonly calls?: readonly { readonly name: string; readonly args?: unknown; readonly id?: string }[];
  readonly finish?: Finish;
  readonly usage?: Partial<Usage>;
  /** Thrown once the text has streamed, as when a connection breaks. */
  readonly error?: Error;
}

type Line = string | ScriptedReply | Error;

/** What to do with one request: answer with text or a reply, fail, or decide by looking at it. */
export type ScriptStep = Line | ((request: ModelRequest, options: GenerateOptions) => Line | Promise<Line>);

/** A model that follows a script, and keeps what it was sent. */
export interface ScriptedModel extends LlmProvider {
  /** Every request so far. */
  readonly requests: readonly ModelRequest[];
}

/** Options of `scriptedModel`. */
export interface ScriptedModelOptions {
  /** Default `scripted/model`. */
  readonly id?: string;
  /** Larger requests fail with `context_overflow`. */
  readonly contextWindow?: number;
}

/**
 * A model that plays a list of steps in order, or puts every request to one function.
 * It rejects any history that a real provider would.
 */
export function scriptedModel(
  script: readonly ScriptStep[] | Extract<ScriptStep, (...args: never) => unknown>,
  { id = 'scripted/model', contextWindow }: ScriptedModelOptions = {},
): ScriptedModel {
  const requests: ModelRequest[] = [];
  let played = 0;
  return {
    id,
    contextWindow,
    requests,
    async generate(request, options = {}) {
      requests.push(request);
      const problem = historyProblem(request.messages);
      if (problem) throw new AgentError('bad_request', `The history is invalid: ${problem}.`, { status: 400 });
      const input = estimateTokens(request);
      if (contextWindow !== undefined && input > contextWindow) {
        const message = `The request has ${input} tokens, and the context window holds ${contextWindow}.`;
        throw new AgentError('context_overflow', message, { status: 400, contextWindow });
      }
      const step = typeof script === 'function' ? script : script[played++];
      if (step === undefined) throw new AgentError('model', `The script has no step for request ${requests.length}.`);
      const line = typeof step === 'function' ? await step(request, options) : step;
      if (line instanceof Error) throw line;
      return play(typeof line === 'string' ? { text: line } : line, input, options);
    },
  };
}

function play(line: ScriptedReply, input: number, { onDelta }: GenerateOptions): ModelReply {
  const { text, reasoning, calls = [], finish = 'stop' } = line;
  const content: ReplyPart[] = [];
  if (reasoning) content.push({ type: 'reasoning', text: reasoning });
  if (text) content.push({ type: 'text', text });
  for (const { name, args = {}, id = '' } of calls) {
    content.push({ type: 'tool-call', id, name, arguments: typeof args === 'string' ? args : JSON.stringify(args) });
  }
  if (reasoning) onDelta?.({ type: 'reasoning-delta', text: reasoning });
  for (const word of text ? text.split(/(?<=\s)(?=\S)/) : []) onDelta?.({ type: 'text-delta', text: word });
  if (line.error) throw line.error;
  const output = messageTokens({ role: 'assistant', content });
  return { content, finish, usage: { input, output, cachedInput: 0, ...line.usage } };
}
