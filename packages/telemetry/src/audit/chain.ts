import type { ApprovalAnswer, Decision, Json, ToolStatus } from '@x/agent-base';
import { parseLine } from '../files.js';

type Call = { session: string; path?: string; callId?: string; parentCall?: string; tool: string; args?: Json };

export type AuditBody = Readonly<
  /** Stored before the call is checked for approval or runs. */
  | ({ type: 'call' } & Call)
  | ({ type: 'approval'; id: string; scope?: string } & Call)
  /** Stored before the call goes on. `args` is what was decided on: what was shown, unless it was `edited`. */
  | ({ type: 'decision'; decision: Decision | 'expired'; by?: string; reason?: string; edited?: true } & Call)
  /** `args` is what ran. `answer` allowed or denied the call, and `reason` is why it is not `ok`. */
  | ({ type: 'result'; status: ToolStatus; ms: number; reason?: string; answer?: ApprovalAnswer } & Call)
  /** The application's own. */
  | { type: 'note'; name: string; data: Json }
  /** What a writer that was killed had left of a line. */
  | { type: 'torn'; text: string }
>;

export type Unsealed = AuditBody & { readonly at: number };

/** One line of an audit log. `seq` counts from 1, `at` is in epoch milliseconds, and `prev` is the hash before. */
export type AuditRecord = Unsealed & Link & { readonly v: 1; readonly prev: string };

export type Link = { readonly seq: number; readonly hash: string };

type Problem = 'changed' | 'removed' | 'inserted' | 'torn' | 'cut';

/** That a log is intact, or the first record at which it is not. */
export type AuditVerdict =
  | { readonly ok: true; readonly records: number; readonly lastHash: string }
  | { readonly ok: false; readonly problem: Problem; readonly seq: number; readonly message: string };

/** A line's text, and whether a line break follows it. */
export type Line = { readonly text: string; readonly ended: boolean };

export const ORIGIN: Link = { seq: 0, hash: '0'.repeat(64) };
const SEAL = /,"hash":"([0-9a-f]{64})"\}$/;

function hashOf(text: string, key: string | undefined): string {
  const { createHash, createHmac } = process.getBuiltinModule('node:crypto');
  return (key === undefined ? createHash('sha256') : createHmac('sha256', key)).update(text).digest('hex');
}

/** The hash covers the line's own text, so no canonical form of JSON is needed. */
export function seal(body: Unsealed, last: Link, key: string | undefined): Link & { readonly text: string } {
  const seq = last.seq + 1;
  const text = JSON.stringify({ v: 1, seq, ...body, prev: last.hash });
  const hash = hashOf(text, key);
  return { seq, hash, text: `${text.slice(0, -1)},"hash":"${hash}"}` };
}

export function isSealed(line: string, key: string | undefined): boolean {
  const match = SEAL.exec(line);
  return match !== null && match[1] === hashOf(`${line.slice(0, match.index)}}`, key);
}

/** Whether a line is the start of a record, as a killed writer leaves it, and not an edited one. */
export function isTorn({ text, ended }: Line, path: string): boolean {
  return !ended && '{"v":1,"seq":'.startsWith(text.slice(0, 13)) && !parseLine(text, path);
}

export async function verifyChain(
  lines: AsyncIterable<Line>,
  { path, key, lastHash }: { path: string; key?: string; lastHash?: string },
): Promise<AuditVerdict> {
  const fail = (problem: Problem, seq: number, message: string): AuditVerdict => ({ ok: false, problem, seq, message });
  let last = ORIGIN;
  let reached = lastHash === undefined || lastHash === ORIGIN.hash;
  for await (const line of lines) {
    const seq = last.seq + 1;
    if (isTorn(line, path)) {
      if (!reached) break;
      return fail('torn', seq, `Record ${seq} is unfinished: its writer was killed, or the file was cut.`);
    }
    if (!isSealed(line.text, key)) {
      return fail('changed', seq, `Record ${seq} was changed${seq === 1 ? ', or the log has another key' : ''}.`);
    }
    const record = parseLine<AuditRecord>(line.text, path);
    if (!record || record.seq < seq) return fail('inserted', seq, `A line was inserted before record ${seq}.`);
    if (record.seq > seq)
      return fail('removed', seq, `Record ${seq} was removed or moved: ${record.seq} is in its place.`);
    if (record.prev !== last.hash) {
      const changed = Math.max(last.seq, 1);
      return fail('changed', changed, `Record ${changed} was changed and given a new hash.`);
    }
    last = record;
    reached ||= record.hash === lastHash;
  }
  if (reached) return { ok: true, records: last.seq, lastHash: last.hash };
  return fail(
    'cut',
    last.seq + 1,
    `No record has the given hash: the log was cut after record ${last.seq}, or rewritten.`,
  );
}
