import { type ApprovalAnswer, type CallContext, type Middleware, serialize, textOf } from '@x/agent-base';
import { CallWatcher, type EndedCall } from '../calls.js';
import type { Redactor } from '../redact.js';
import type { AuditBody } from './chain.js';

type Hooks = Pick<Middleware, 'wrapTool' | 'onEvent' | 'onAttach' | 'onDetach'>;

/** The hooks that turn calls, approvals, decisions and results into records. */
export function recordCalls(write: (...bodies: AuditBody[]) => Promise<void>, redact: Redactor): Hooks {
  const watcher = new CallWatcher();
  /** A child's call can pass this hook twice. All hooks of one call get the same `answers`. */
  const entered = new WeakSet<object>();

  /** A listener cannot wait. A failure surfaces at the next call, at the end of the run, or in `close`. */
  const writeSoon = (body: AuditBody): void => void write(body).catch(() => {});

  function entryOf(call: CallContext): AuditBody[] {
    const { path, callId, parentCall } = call;
    const about = { session: watcher.sessionOf(call), path, callId, parentCall, tool: call.tool.name };
    // A child's approval is recorded with the child's call, and not with the call that waits for the child.
    const decided = call.decided.filter(({ approval }) => (approval.path ?? path) === path);
    if (decided.length === 0)
      return [{ type: 'call', ...about, args: redact.json(JSON.parse(serialize([call.args]))[0]) }];
    return decided.map(({ approval, answer }) => {
      const found = new Set<string>();
      const args = redact.json(answer?.args ?? approval.args, found);
      const [by, reason] = [answer?.by, answer?.reason].map((text) => text && redact.text(text, found));
      const decision = answer?.decision ?? 'expired';
      return { type: 'decision', ...about, args, decision, by, reason, edited: answer?.args && true };
    });
  }

  function resultOf({ event, session, ms }: EndedCall): AuditBody {
    const { id: callId, name: tool, path, parentCall, status } = event;
    const found = new Set<string>();
    const args = event.args && redact.json(event.args, found);
    const answer = event.answer && (redact.json(event.answer, found) as ApprovalAnswer);
    const reason = status === 'ok' ? undefined : redact.text(textOf(event.content), found);
    return { type: 'result', session, path, callId, parentCall, tool, args, answer, status, ms, reason };
  }

  return {
    ...watcher.hooks,
    async wrapTool(call, next) {
      if (entered.has(call.answers)) return next();
      await write(...entryOf(call));
      entered.add(call.answers);
      return next().finally(() => entered.delete(call.answers));
    },
    onEvent(event, scope) {
      const ended = watcher.endedBy(event, scope);
      if (ended) return writeSoon(resultOf(ended));
      if (event.type !== 'approval-requested') return;
      // The parent's hook gets a child's approval, with the id by which it is answered.
      const session = scope.session.id;
      if (watcher.sessionOf(scope) !== session) return;
      const { id, tool, args, scope: covers, path } = event.approval;
      const callId = path === event.path ? event.callId : undefined;
      const found = new Set<string>();
      const about = { session, path, callId, tool, args: redact.json(args, found) };
      writeSoon({ type: 'approval', ...about, id, scope: covers && redact.text(covers, found) });
    },
  };
}
