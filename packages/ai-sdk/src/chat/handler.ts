import { type Agent, AgentError, checkRange, type Json, type Part, type Question, type Session } from '@x/agent-base';
import { follow } from './follow.js';
import { historyOf } from './history.js';
import type { ChatAccess, ChatHandlerOptions } from './options.js';
import { failureText, isRefusal, refusal } from './refusal.js';
import { createRuns, type Joined } from './runs.js';
import type { Submission } from './submission.js';
import { type Turn, turnsOf, uiParts } from './turns.js';

type Answers = Extract<Submission, { type: 'answers' }>;

const ROUTE = /\/([^/]+)\/(messages|stream)$/;
/** With no separator in it, an id cannot reach into another part of a session's id, such as a child's session. */
const CHAT_ID = /^[\w-]{1,200}$/;
const MOVED_ON = 'The conversation has moved on, and what is in it cannot be changed. Reload it.';

/**
 * Serves an agent to `useChat`. Mount it on the chat's path and all below it: `POST` sends, `GET …/ID/messages` gives
 * the history, `GET …/ID/stream` rejoins the newest reply, and `DELETE …/ID/stream` cancels its run.
 */
export function chatHandler<Context>(
  agent: Agent<Context>,
  options: ChatHandlerOptions<NoInfer<Context>>,
): (request: Request) => Promise<Response>;
export function chatHandler(agent: Agent, options: ChatHandlerOptions): (request: Request) => Promise<Response> {
  if (typeof options?.authorize !== 'function')
    throw new AgentError('config', 'chatHandler needs `authorize`, which decides whose session a request is for.');
  const { authorize, maxBodyBytes = 32 * 2 ** 20, sendReasoning = false, onError: listener = console.error } = options;
  checkRange({ maxBodyBytes }, 1);
  const reported = new WeakSet<object>();
  const runs = createRuns(agent, onError, options.waitUntil);

  /** A run that fails to begin is heard of twice: from the run, and from its request. */
  function onError(error: unknown): void {
    if (reported.has(Object(error))) return;
    reported.add(Object(error));
    listener(error);
  }

  async function accessOf(request: Request, chatId: string): Promise<ChatAccess> {
    if (!CHAT_ID.test(chatId)) throw refusal(400, 'A chat id must be 1 to 200 letters, digits, _ and -.');
    const access = await authorize(request, chatId);
    if (!access) throw refusal(403, 'You have no access to this chat.');
    // A run with no session would be nobody's.
    if (typeof access.session !== 'string') throw new AgentError('config', '`authorize` must give { session }.');
    return access;
  }

  function stream({ session, run }: Joined, turn: Turn, from?: number): Response {
    return follow({ store: agent.store, session, turn, run, from, sendReasoning, onError });
  }

  async function post(request: Request): Promise<Response> {
    const { readSubmission } = await import('./submission.js');
    const submission = await readSubmission(request, maxBodyBytes);
    const access = await accessOf(request, submission.chatId);
    const session = await agent.session(access.session);
    const turns = turnsOf(session.entries);
    const newest = turns.at(-1);

    if (submission.type === 'answers') {
      if (newest?.replyId !== submission.messageId) throw refusal(409, MOVED_ON);
      await recordAnswers(agent, access, session, submission);
      const joined = await runs.join(access, await agent.session(access.session), !isRepeat(session, submission));
      return stream(joined, newest, submission.position ?? 0);
    }

    const { messageId, content, intent } = submission;
    const known = turns.find(({ inputId }) => inputId === messageId);
    if (known && (known !== newest || (intent === 'resend' && differ(content, known.content))))
      throw refusal(409, MOVED_ON);
    if (known) return stream(await runs.join(access, session, intent !== 'send'), known);
    const started = await runs.start(access, messageId, content);
    return stream(started, turnsOf(started.session.entries).findLast(({ inputId }) => inputId === messageId) as Turn);
  }

  async function cancel({ session }: ChatAccess): Promise<Response> {
    const run = runs.of(session);
    if (run?.entries) {
      run.cancel();
      await run.ended;
    } else if ((await agent.session(session)).status === 'running') {
      throw refusal(409, 'This server is not driving the run, so it cannot cancel it.');
    }
    return new Response(null, { status: 204 });
  }

  async function route(request: Request): Promise<Response> {
    if (request.method === 'POST') return post(request);
    const [, chatId = '', resource] = ROUTE.exec(new URL(request.url).pathname) ?? [];
    const action = `${request.method} ${resource}`;
    if (!['GET messages', 'GET stream', 'DELETE stream'].includes(action))
      throw refusal(404, 'Use POST, GET …/ID/messages, GET …/ID/stream or DELETE …/ID/stream.');
    const access = await accessOf(request, chatId);
    if (action === 'DELETE stream') return cancel(access);
    const session = await agent.session(access.session);
    if (action === 'GET messages')
      return Response.json(historyOf(session.entries, sendReasoning), { headers: uncached() });
    // A reply at rest is sent too: it may have ended since the client read the history.
    const turn = turnsOf(session.entries).at(-1);
    if (!turn) return new Response(null, { status: 204, headers: uncached() });
    return stream(await runs.join(access, session, false), turn);
  }

  return (request) =>
    route(request).catch((thrown) => {
      if (isRefusal(thrown)) return new Response(thrown.message, { status: thrown.status, headers: uncached() });
      onError(thrown);
      return new Response(failureText(thrown), { status: 500, headers: uncached() });
    });
}

/** New each time, because some servers write `content-length` into the object that they are given. */
function uncached(): Headers {
  return new Headers({ 'cache-control': 'no-store' });
}

function differ(one: readonly Part[], other: readonly Part[]): boolean {
  return JSON.stringify(uiParts(one)) !== JSON.stringify(uiParts(other));
}

/** Answers that come again, or from a tab that is behind, are no request to go on with a run that was cancelled since. */
function isRepeat(session: Session, { approvals, answers }: Answers): boolean {
  const isGiven = ({ id }: { id: string }): boolean => approvals.has(id) || answers.has(id);
  return approvals.size + answers.size > 0 && ![...session.approvals, ...session.questions].some(isGiven);
}

/** Checks every answer before it records any. */
async function recordAnswers(
  agent: Agent,
  access: ChatAccess,
  { entries }: Session,
  { approvals, answers }: Answers,
): Promise<void> {
  const asked = new Map<string, Question>();
  for (const entry of entries) if (entry.type === 'question') asked.set(entry.question.id, entry.question);
  const given: [string, Json][] = [...approvals, ...answers];
  for (const [id, answer] of given) {
    const question = asked.get(id);
    // An approval is never taken from `answers`, where it could be `allow-always`.
    if (!question || (question.kind === 'approval' ? answers : approvals).has(id))
      throw refusal(409, 'This chat has asked no such question.');
    if (access.mayAnswer && !(await access.mayAnswer(question, answer))) throw refusal(403, 'You may not answer this.');
  }
  for (const [id, answer] of given) {
    await agent.answer(access.session, id, answer).catch((error: AgentError) => {
      // Another tab was first, or the question has expired. The stream shows what holds.
      if (error.code !== 'already_answered' && error.code !== 'unknown_question') throw error;
    });
  }
}
