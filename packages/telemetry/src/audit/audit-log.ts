import {
  AgentError,
  type CallContext,
  type Decision,
  type Json,
  type Middleware,
  messageOf,
  serialize,
  textOf,
} from '@x/agent-base';
import { checkInteger, checkOptions, serial } from '@x/agent-base/kit';
import { watchCalls } from '../calls.js';
import { checkPath, isMissing, parseLine } from '../files.js';
import { instant } from '../options.js';
import { type RedactionOptions, redactor } from '../redact.js';
import { appendRecords, readLines } from './audit-file.js';
import { type AuditBody, type AuditRecord, type AuditVerdict, type Line, type Unsealed, verifyChain } from './chain.js';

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
export interface AuditLog extends Pick<Middleware, 'name' | 'wrapTool' | 'onEvent' | 'onEnd'> {
  /** Stores a fact of the application's, such as who gave an approval. */
  note(name: string, data: Json): Promise<void>;
  /** Records, oldest first. It does not check their hashes. */
  query(query?: AuditQuery): Promise<AuditRecord[]>;
  /** Checks the whole chain. With the `lastHash` of an earlier check, it also notices a cut tail. */
  verify(options?: { readonly lastHash?: string }): Promise<AuditVerdict>;
  /** Resolves once every record so far is on the disk. */
  close(): Promise<void>;
}

const DECISIONS: readonly Json[] = ['allow-once', 'allow-always', 'deny'] satisfies Decision[];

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
  const plain = (value: unknown): Json => redact.json(JSON.parse(serialize([value]))[0]);
  const queue = serial();
  const decided = new WeakMap<object, Set<string>>();
  let waiting: Unsealed[] = [];

  /** Records that arrive during one write share the next. After a failure they wait for another try. */
  function write(...bodies: AuditBody[]): Promise<void> {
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

  /** A listener cannot wait. A failure surfaces at the next call, at the end of the run, or in `close`. */
  const writeSoon = (body: AuditBody): void => void write(body).catch(() => {});

  function newDecisions({ answers }: CallContext): (Decision | 'expired')[] {
    const known = decided.get(answers) ?? new Set();
    decided.set(answers, known);
    return [...answers].flatMap(([question, answer]) => {
      // A child's approval is recorded with the child's call, and not with the call that waits for the child.
      if (known.has(question) || question.startsWith('multi-agent:')) return [];
      known.add(question);
      if (answer === null && question.startsWith('approval:')) return 'expired';
      return DECISIONS.includes(answer) ? (answer as Decision) : [];
    });
  }

  const watch = watchCalls(({ event, session, ms, ...call }) => {
    const { id: callId, name: tool, path, status, content } = event;
    const found = new Set<string>();
    const args = call.args && redact.json(call.args, found);
    const reason = status === 'ok' ? undefined : redact.text(textOf(content), found);
    writeSoon({ type: 'result', session, path, callId, tool, args, status, ms, reason });
  });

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
    async wrapTool(call, next) {
      const { session, path, callId, tool } = call;
      const about = { session: session.id, path, callId, tool: tool.name, args: plain(call.args) };
      const decisions = newDecisions(call).map((decision): AuditBody => ({ type: 'decision', ...about, decision }));
      await (decisions.length > 0 ? write(...decisions) : write({ type: 'call', ...about }));
      return next();
    },
    onEvent(event, scope) {
      if (event.type !== 'approval-requested') return watch(event, scope);
      const { id, tool, args, scope: covers, path } = event.approval;
      const callId = path === event.path ? event.callId : undefined;
      const found = new Set<string>();
      const about = { session: scope.session.id, path, callId, tool, args: redact.json(args, found) };
      writeSoon({ type: 'approval', ...about, id, scope: covers && redact.text(covers, found) });
    },
    onEnd: () => write(),
    note: (name, data) => write({ type: 'note', name, data: plain(data) }),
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
