import { cutText, serialize } from '@x/agent-base';

const MAX_SHOWN = 2000;

/** A value or a pattern, as a failure shows it. */
export function show(value: unknown): string {
  const text = serialize(value, (item) => (typeof item === 'function' ? String(item) : item));
  return text === '' ? '(nothing)' : text;
}

export function showCall({ tool, args, path }: { tool: string; args?: unknown; path?: string | undefined }): string {
  return `${tool}(${args === undefined ? '…' : show(args)})${path ? ` by ${path}` : ''}`;
}

export function showCalls(calls: readonly Parameters<typeof showCall>[0][]): string {
  return calls.length === 0 ? 'no call' : calls.map(showCall).join('\n');
}

/** Why a trial failed. */
export interface CheckFailure {
  /** The check's name, `unansweredCall` for a call with no stub or record, or `run` for a run that did not complete. */
  readonly check: string;
  readonly message: string;
  readonly expected: string;
  readonly actual: string;
  /** Set for a turn's own check. The first turn is 1. */
  readonly turn?: number;
}

/** A failure as reports keep it: short, and without secrets, since reports go to CI logs. */
export function forReport(failure: CheckFailure, redact: (text: string) => string): CheckFailure {
  const fit = (text: string): string => cutText(redact(text), MAX_SHOWN);
  return { ...failure, message: fit(failure.message), expected: fit(failure.expected), actual: fit(failure.actual) };
}
