import {
  callsOf,
  isRecord,
  type Json,
  openSession,
  type Question,
  type SessionStore,
  type ToolCallPart,
} from '@x/agent-base';
import { listSessions, type SessionSummary } from '@x/sessions';
import { type Redact, redactedJson, redactedLine } from '../view/redacted.js';
import type { Waiting } from '../view/shapes.js';
import { argumentFields } from '../view/step.js';
import { FORK_AGENT } from './forks.js';

/** What a session waits for from a person. */
export async function waitingIn(
  store: SessionStore,
  summary: SessionSummary,
  redact: Redact,
): Promise<Omit<Waiting, 'resumesHere'>[]> {
  const { id: session, owner, approvals } = summary;
  const about = { session, owner, title: redactedLine(summary.title, redact), mayAllowAlways: false, repeats: false };
  const shown = (given: Json) => {
    const value = redactedJson(JSON.stringify(given), redact);
    return { value, isMasked: JSON.stringify(value) !== JSON.stringify(given) };
  };
  const waiting: Omit<Waiting, 'resumesHere'>[] = [];
  for (const { id, tool, args, scope, path, repeats, expiresAt } of approvals) {
    const script = await scriptOf(store, session, id);
    waiting.push({
      ...about,
      ...shown(args),
      ...redact({ tool, scope, path }),
      id,
      kind: 'approval',
      expiresAt,
      repeats: repeats !== undefined,
      mayAllowAlways: !repeats && summary.agent !== FORK_AGENT,
      script: script && { tool: script.name, fields: argumentFields(redactedJson(script.arguments, redact)) },
    });
  }
  const questions = summary.questions > 0 ? (await openSession(store, session)).questions : [];
  for (const { id, kind, payload, expiresAt } of questions.filter(isForPerson)) {
    waiting.push({ ...about, ...shown(payload), id, kind, expiresAt });
  }
  return waiting;
}

/** A timer, or a wait for a named event, needs nobody. */
export function isForPerson({ event, lasts }: Question): boolean {
  return event === undefined && !lasts;
}

/** The call that made the call which a question is about. A child's question is followed down to the child's log. */
async function scriptOf(store: SessionStore, session: string, id: string): Promise<ToolCallPart | undefined> {
  // What waits is among the recent entries.
  const entries = (await openSession(store, session)).slice();
  const asked = entries.findLast((entry) => entry.type === 'question' && entry.question.id === id);
  if (asked?.type !== 'question') return undefined;
  const { callId, key, payload } = asked.question;
  const nested = entries.findLast((entry) => entry.type === 'call' && entry.call.id === callId);
  if (nested?.type === 'call') {
    const calls = entries.flatMap((entry) =>
      entry.type === 'reply' ? callsOf(entry.content) : entry.type === 'call' ? entry.call : [],
    );
    return calls.findLast((call) => call.id === nested.parentCall);
  }
  if (!isRecord(payload) || payload.path === undefined) return undefined;
  for (const child of (await listSessions(store, { parent: session, status: 'paused' })).sessions) {
    const script = await scriptOf(store, child.id, key.slice(key.lastIndexOf(':') + 1));
    if (script) return script;
  }
}
