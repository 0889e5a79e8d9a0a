import { AgentError, type Json, type Middleware, messageOf, serialize } from '@x/agent-base';
import { checkInteger, checkOptions, serial } from '@x/agent-base/kit';
import { checkPath, isMissing, parseLine } from '../files.js';
import { instant } from '../options.js';
import { type RedactionOptions, redactor } from '../redact.js';
import { appendRecords, readLines } from './audit-file.js';
import { type AuditBody, type AuditRecord, type AuditVerdict, type Line, type Unsealed, verifyChain } from './chain.js';
import { recordCalls } from './record-calls.js';

/** Settings of `auditLog`. Texts are cut at 50,000 characters by default. */
export interface AuditLogOptions extends RedactionOptions {
  /** A JSONL file, which processes can share. */
  readonly file: string;
  /** Makes each hash an HMAC, so that only a holder of the key can rebuild the chain. */
  readonly key?: string;
}

/** Which records `query` gives. All conditions must hold. */
export interface AuditQuery {
  readonly type?: AuditRecord['type'];
  readonly session?: string;
  readonly tool?: string;
  readonly since?: Date | number | string;
  readonly until?: Date | number | string;
  /** Only records with a higher `seq`, to read page by page. */
  readonly after?: number;
  /** Default: all that match. */
  readonly limit?: number;
}

/** Middleware that keeps a tamper-evident record. */
export interface AuditLog
  extends Pick<Middleware, 'name' | 'wrapTool' | 'onEvent' | 'onEnd' | 'onAttach' | 'onDetach'> {
  /** Stores a fact of the application's, such as a change of policy. */
  note(name: string, data: Json): Promise<void>;
  /** Records, oldest first. It does not check their hashes. */
  query(query?: AuditQuery): Promise<AuditRecord[]>;
  /** Checks the whole chain. With the `lastHash` of an earlier check, it also notices a cut tail. */
  verify(options?: { readonly lastHash?: string }): Promise<AuditVerdict>;
  /** Resolves once every record so far is on the disk. */
  close(): Promise<void>;
}

/** Records calls, approvals, decisions and results in a hash chain. A call that cannot be recorded does not run. */
export function auditLog(options: AuditLogOptions): AuditLog {
  const path = checkPath(options?.file);
  checkOptions('auditLog()', options, ['file', 'key', 'secrets', 'maxChars']);
  const { key } = options;
  // An unset environment variable must not silently give a chain that anyone can rebuild.
  if ('key' in options && (typeof key !== 'string' || key === '')) {
    throw new AgentError('config', 'The `key` of the audit log is empty. Give it some text, or leave the option out.');
  }
  const redact = redactor(options, 50_000, key);
  const queue = serial();
  let waiting: Unsealed[] = [];

  /** Records that arrive during one write share the next. After a failure they wait for another try. */
  function write(...bodies: readonly AuditBody[]): Promise<void> {
    for (const body of bodies) waiting.push({ at: Date.now(), ...body });
    return queue(async () => {
      const batch = waiting.splice(0);
      if (batch.length === 0) return;
      await appendRecords(path, batch, key).catch((cause) => {
        waiting = batch.concat(waiting);
        throw new AgentError('audit', `The audit log ${path} cannot be written: ${messageOf(cause)}.`, { cause });
      });
    });
  }

  /** A missing file is an error unless `orEmpty`, so that a mistyped path is never called intact. */
  async function* lines(orEmpty: boolean): AsyncGenerator<Line> {
    await write().catch(() => {});
    try {
      yield* readLines(path);
    } catch (cause) {
      if (orEmpty && isMissing(cause)) return;
      throw new AgentError('audit', `The audit log ${path} cannot be read: ${messageOf(cause)}.`, { cause });
    }
  }

  return {
    name: 'audit-log',
    ...recordCalls(write, redact),
    onEnd: () => write(),
    note: (name, data) => write({ type: 'note', name, data: redact.json(JSON.parse(serialize([data]))[0]) }),
    async query({ type, session, tool, since = 0, until, after = 0, limit = Number.MAX_SAFE_INTEGER } = {}) {
      checkInteger({ limit, after }, 0, undefined, 'invalid_input');
      const [from, to] = [instant('since', since), until === undefined ? Infinity : instant('until', until)];
      const wanted = Object.entries({ type, session, tool }).filter(([, value]) => value !== undefined);
      const found: AuditRecord[] = [];
      for await (const { text } of lines(true)) {
        if (found.length === limit) break;
        const record = parseLine<AuditRecord>(text, path);
        if (!record || record.seq <= after || record.at < from || record.at > to) continue;
        if (wanted.every(([field, value]) => record[field as keyof AuditRecord] === value)) found.push(record);
      }
      return found;
    },
    async verify({ lastHash } = {}) {
      const hash = lastHash?.trim().toLowerCase();
      if (hash !== undefined && !/^[0-9a-f]{64}$/.test(hash)) {
        throw new AgentError('invalid_input', '`lastHash` must be the 64 hex digits that an earlier verify() gave.');
      }
      return verifyChain(lines(hash !== undefined), { path, key, lastHash: hash });
    },
    close: () => write(),
  };
}
