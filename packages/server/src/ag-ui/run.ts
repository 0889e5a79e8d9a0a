import type { Session } from '@x/agent-base';
import type { Chat, Chats } from '../kit/chats.js';
import { codeOf, readJson, refusal, uncached } from '../kit/http.js';
import { findTurn, newestOf, nextTurn, type Turn, turnAt } from '../kit/turns.js';
import { unsentContent } from '../kit/unsent.js';
import { runInputOf } from './input.js';
import { isSteering } from './messages.js';
import { AgUiRenderer, type Client, END } from './renderer.js';

type Ids = Pick<Client, 'threadId' | 'runId'>;

/** Takes a `RunAgentInput`: a new message, answers to interrupts, or with neither, a client that reconnects. */
export async function run(chats: Chats, request: Request): Promise<Response> {
  const { message, earlier, answers, retry, ...ids } = runInputOf(await readJson(request, chats.maxBodyBytes));
  const chat = await chats.open(request, ids.threadId);
  const { session } = chat;
  const known = message && findTurn(session, message.id);

  if (message && !known) {
    // A new message denies what waits by itself, and unlike an answer it leaves a wait for a time or an event standing.
    await chats.answer(chat, new Map([...answers].filter(([, answer]) => answer !== null)));
    const unsent = unsentContent(session, earlier, isSteering);
    // The client has yet to see how the last run ends, or that its messages became one.
    const has =
      session.status === 'paused' || session.status === 'running' || unsent.length > 0 ? 'nothing' : 'history';
    await chats.send(chat, message.id, [...unsent, ...message.content]);
    const renderer = new AgUiRenderer({ ...ids, sendReasoning: chats.sendReasoning, has });
    return chats.stream(chat, { target: message.id, renderer });
  }

  const pause = pauseOf(session, [...answers.keys()]);
  await chats.answer(chat, answers);
  const after = pause ?? request.headers.get('last-event-id');
  const response = rejoin(chats, await chats.resume(chat, retry), ids, after, known);
  if (response) return response;
  throw refusal(400, "This thread has no run to join. The last message must be the user's.");
}

/** A session's newest run, for `EventSource`, which stops reconnecting at a 204. */
export async function watch(chats: Chats, request: Request, chat: Chat): Promise<Response> {
  const after = request.headers.get('last-event-id');
  const hasAll = after === END + chat.session.length;
  const ids = { threadId: chat.id, runId: crypto.randomUUID() };
  const response = hasAll ? undefined : rejoin(chats, await chats.resume(chat, false), ids, after);
  return response ?? new Response(null, { status: 204, headers: uncached() });
}

/** The position after a pause, if these questions are those that it waits for. A client that knows of them has that much. */
function pauseOf(session: Session, ids: readonly string[]): string | undefined {
  const { status, approvals, questions, run } = session;
  const waiting = [...approvals, ...questions];
  if (status !== 'paused' || waiting.length === 0 || !waiting.every(({ id }) => ids.includes(id))) return undefined;
  return String(run.position + session.slice(run.position).findLastIndex(({ type }) => type === 'stop') + 1);
}

/** Goes on from a client's last event. Where that names no place in the log, a snapshot brings the client up to date. */
function rejoin(chats: Chats, chat: Chat, ids: Ids, after: string | null, asked?: Turn): Response | undefined {
  const { session } = chat;
  const stream = (has: Client['has'], target: Turn | string, place?: string | number): Response => {
    const renderer = new AgUiRenderer({ ...ids, sendReasoning: chats.sendReasoning, has });
    return chats.stream(chat, { target, after: place, renderer });
  };
  const position = Number.parseInt(after ?? '', 10);
  const turn = position <= session.length ? turnAt(session, position - 1) : undefined;
  try {
    if (turn && after && turn.index === (asked ?? turn).index)
      return stream(after === String(position) ? 'history' : 'deltas', turn, after);
  } catch (thrown) {
    if (codeOf(thrown) !== 'invalid_input') throw thrown;
  }
  const target = asked ?? newestOf(session);
  if (typeof target === 'string') return stream('nothing', target);
  return target && stream('nothing', target, nextTurn(session, target) ?? session.length);
}
