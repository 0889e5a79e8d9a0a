// A check is plain data, so that a case file can hold it. These functions only build that data.
import type { AgentError, Approval, JsonObject, LlmProvider, ToolStatus, Usage } from '@x/agent-base';

/**
 * What a value must look like. An object needs only the fields that it lists, and a list needs exactly its items.
 * A regular expression or a function may stand at any place.
 */
export type Pattern = string | number | boolean | null | RegExp | Predicate | readonly Pattern[] | ArgsPattern;
type Predicate = (value: never) => boolean;

/** A pattern for the arguments of a call. */
export type ArgsPattern = { readonly [field: string]: Pattern };

/** A call that was allowed to start in a trial, whether a stub, the recording or the real tool answered it. */
export interface TrialCall {
  readonly tool: string;
  readonly args: JsonObject;
  /** Set for a child's call, as in `root/researcher`. */
  readonly path?: string;
  readonly status: ToolStatus;
  /** The text that the caller got. */
  readonly result: string;
}

/** What the agent did, in one turn or in the whole case. `text`, `output` and `error` are the last turn's. */
export interface Observed {
  /** The user's messages. */
  readonly inputs: readonly string[];
  readonly text: string;
  readonly output: unknown;
  readonly error: AgentError | undefined;
  /** In the order that they started, with nested calls and those of children. */
  readonly calls: readonly TrialCall[];
  readonly approvals: readonly Approval[];
  /** The agent's own model steps. */
  readonly steps: number;
  /** All requests, with those of children. `usd` is missing if a model has no known price. */
  readonly usage: Usage;
  readonly usd: number | undefined;
}

/** How a function's check came out. Text is the reason for a failure, and nothing is a pass, as after `expect`. */
export type CheckVerdict = boolean | string | { pass: boolean; expected?: unknown; actual?: unknown };

/** A check of one's own. It may also throw an assertion's error. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function that only asserts returns void.
export type CheckFunction = (observed: Observed) => CheckVerdict | void | Promise<CheckVerdict | void>;

/** A function that gives a score from 0 to 1, as the scorers of autoevals do. */
export type Scorer = (args: never) => Score | Promise<Score>;
type Score = number | { readonly score: number | null };

type CallPattern = { readonly tool: string; readonly args?: ArgsPattern };

/** A check that is data. */
export type BuiltInCheck = Readonly<
  | ({ check: 'calledTool'; times?: number } & CallPattern)
  | ({ check: 'notCalledTool' } & CallPattern)
  | { check: 'calledInOrder'; calls: readonly (string | CallPattern)[] }
  | ({ check: 'askedApproval' } & CallPattern)
  | { check: 'sameEffects' }
  | { check: 'textIncludes'; text: string }
  | { check: 'textMatches'; pattern: string; flags?: string }
  | { check: 'outputMatches'; output: Pattern }
  | { check: 'failedWith'; code: string }
  | { check: 'stepsAtMost'; steps: number }
  | { check: 'costAtMost'; usd?: number; tokens?: number }
  | { check: 'judged'; criterion: string; model?: LlmProvider }
  | { check: 'scored'; scorer: Scorer; min: number; args?: Readonly<Record<string, unknown>> }
>;

/** Something that must hold for a trial to pass. */
export type Check = BuiltInCheck | CheckFunction;

/** The tool was called with arguments that fit `args`: at least once, or exactly `times` times. */
export function calledTool(tool: string, args?: ArgsPattern, options?: { readonly times?: number }): BuiltInCheck {
  return { check: 'calledTool', tool, ...(args !== undefined && { args }), ...options };
}

/** The tool was never called with arguments that fit `args`. A call that was denied does not count as made. */
export function notCalledTool(tool: string, args?: ArgsPattern): BuiltInCheck {
  return { check: 'notCalledTool', tool, ...(args !== undefined && { args }) };
}

/** These calls started in this order. Others may come between them. */
export function calledInOrder(...calls: readonly (string | CallPattern)[]): BuiltInCheck {
  return { check: 'calledInOrder', calls };
}

/** An approval was asked for such a call, whatever the answer. */
export function askedApproval(tool: string, args?: ArgsPattern): BuiltInCheck {
  return { check: 'askedApproval', tool, ...(args !== undefined && { args }) };
}

/** The calls with effects are those of the recorded session: none is missing, changed, added or repeated. */
export function sameEffects(): BuiltInCheck {
  return { check: 'sameEffects' };
}

/** The answer holds this text, in any letter case. */
export function textIncludes(text: string): BuiltInCheck {
  return { check: 'textIncludes', text };
}

/** The answer matches a regular expression. */
export function textMatches(pattern: RegExp | string): BuiltInCheck {
  return {
    check: 'textMatches',
    ...(pattern instanceof RegExp ? { pattern: pattern.source, flags: pattern.flags } : { pattern }),
  };
}

/** The typed output fits a pattern. */
export function outputMatches(output: Pattern): BuiltInCheck {
  return { check: 'outputMatches', output };
}

/** The run fails with this error code, as when a guard stops it. Without this check, a failed run fails the trial. */
export function failedWith(code: string): BuiltInCheck {
  return { check: 'failedWith', code };
}

/** The agent takes no more model steps than this. */
export function stepsAtMost(steps: number): BuiltInCheck {
  return { check: 'stepsAtMost', steps };
}

/** The agent spends no more than this, with its children. `tokens` is input and output together. */
export function costAtMost(most: { readonly usd?: number; readonly tokens?: number }): BuiltInCheck {
  return { check: 'costAtMost', ...most };
}

/** A model reads what the agent did, and finds that it meets the criterion. The default model is `evaluate`'s `judge`. */
export function judged(criterion: string, options?: { readonly model?: LlmProvider }): BuiltInCheck {
  return { check: 'judged', criterion, ...options };
}

/** A scorer gives at least `min`, by default 0.5. It gets `input`, `output`, and the other options, such as `expected`. */
export function scored(
  scorer: Scorer,
  { min = 0.5, ...args }: { readonly min?: number; readonly [option: string]: unknown } = {},
): BuiltInCheck {
  return { check: 'scored', scorer, min, args };
}
