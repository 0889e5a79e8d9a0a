import type { Decision, Json, JsonObject, Part, ToolStatus } from '@x/agent-base';
import type { ArgsPattern, Check } from './checks.js';

/** The version of the case files that this package writes. */
export const CASE_VERSION = 1;

/** One message from the user. */
export type CaseInput = string | readonly Part[];

/** A message, with checks on that turn alone. */
export interface CaseTurn {
  readonly input: CaseInput;
  readonly checks?: readonly Check[];
}

/** What a stubbed tool returns, or a function of the arguments that gives it. An `Error` is thrown. */
export type Stub = Json | object | undefined | ((args: never) => unknown);

/** A call of a stored session, with its result. */
export interface RecordedCall {
  readonly tool: string;
  readonly args: JsonObject;
  readonly result: Json;
  /** Default `ok`. */
  readonly status?: ToolStatus;
  /** The tool threw this result, rather than returned it. */
  readonly threw?: boolean;
  /** With `false`, the call was answered before its tool ran, so no effect is expected of it. */
  readonly ran?: boolean;
  /** The child that made the call. */
  readonly path?: string;
  /** The calls that this one made. */
  readonly calls?: readonly RecordedCall[];
}

/** The answer to the first approval that fits `tool` and `args`. `wait` leaves it unanswered, so the turn ends paused. */
export interface ScriptedApproval {
  readonly tool: string;
  readonly args?: ArgsPattern;
  readonly decision: Decision | 'wait';
  readonly reason?: string;
  /** Arguments to run in place of those that were asked for. */
  readonly edit?: JsonObject;
}

/** One conversation to test. It has either `input` or `turns`. */
export interface EvalCase {
  /** Required in a file. */
  readonly version?: number;
  /** Reports and baselines know a case by its name. */
  readonly name: string;
  readonly description?: string;
  readonly input?: CaseInput;
  readonly turns?: readonly (string | CaseTurn)[];
  /** The run's `context` and `owner`. */
  readonly context?: unknown;
  readonly owner?: string;
  /** Results by tool name. A stub wins over the recording. */
  readonly stubs?: Readonly<Record<string, Stub>>;
  /** The tools that really run, with their effects. */
  readonly live?: readonly string[];
  readonly recorded?: readonly RecordedCall[];
  /** By tool name, the arguments that may differ from the recorded ones, such as the wording of a message. */
  readonly varying?: Readonly<Record<string, readonly string[]>>;
  readonly approvals?: readonly ScriptedApproval[];
  /** Answers to questions that are not approvals, by each question's key. */
  readonly answers?: Readonly<Record<string, Json>>;
  readonly checks: readonly Check[];
}

export function turnsOf({ input = '', turns }: EvalCase): readonly CaseTurn[] {
  return turns?.map((turn) => (typeof turn === 'string' ? { input: turn } : turn)) ?? [{ input }];
}

/** The checks of a case, with those of its turns. */
export function checksOf(evalCase: EvalCase): Check[] {
  return [...evalCase.checks, ...turnsOf(evalCase).flatMap(({ checks = [] }) => checks)];
}

/** A field of a record whose keys come from users or models, and so may be `constructor`. */
export function ownField<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}
