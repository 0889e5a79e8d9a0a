import type { AgentError, Json, Question, Session } from '@x/agent-base';
import { deleteSession, forkSession, listSessions, pendingApprovals } from '@x/sessions';
import { z } from 'zod';
import { messagesOf } from './ag-ui/messages.js';
import { run, watch } from './ag-ui/run.js';
import { CHAT_ID, type Chat, type Chats } from './kit/chats.js';
import { checkNesting, parse, readJson, refusal, uncached } from './kit/http.js';
import { findTurn } from './kit/turns.js';

/** A request for one session. */
interface Call {
  readonly chats: Chats;
  readonly request: Request;
  readonly chat: Chat;
  readonly body: unknown;
}

/** Paths are matched from their end, so the handler need not know where it is mounted. */
const SESSION_PATH = /\/sessions\/([^/]+)(?:\/(\w+))?\/?$/;
const LIST_PATH = /\/(sessions|approvals)\/?$/;

const name = z.string().min(1).max(200);
const json = z.custom<Json>((value) => value !== undefined, 'Give a JSON value');
const ANSWER = z.object({ id: name, answer: json });
const EVENT = z.object({ name, data: json.default(null), key: name.optional() });
const FORK = z.object({ id: name.optional(), before: name.optional() });
const PAGE = z.object({
  after: z.string().max(2000).optional(),
  limit: z.coerce.number().int().min(1).max(100).default(100),
  status: z.enum(['running', 'paused', 'completed', 'failed', 'out-of-steps', 'cancelled']).optional(),
});

/** Each gives a response, or nothing for a 204. */
const SESSION_ROUTES: Record<string, (call: Call) => Promise<Response> | Promise<void>> = {
  'GET ': async ({ chat }) => reply(describe(existing(chat), chat.id)),
  'GET messages': async ({ chats, chat }) =>
    reply(messagesOf(await chats.whole(chat), { sendReasoning: chats.sendReasoning, wholeFiles: true })),
  'GET stream': ({ chats, request, chat }) => watch(chats, request, chat),
  'DELETE stream': ({ chats, chat }) => chats.cancel(chat),
  'DELETE ': async ({ chats, chat: { session } }) => {
    // An id that is free now may be another user's in a moment.
    if (session.length > 0) await deleteSession(chats.runner.store, session.id);
  },
  'POST answers': answer,
  'POST events': sendEvent,
  'POST forks': fork,
};

export async function route(chats: Chats, request: Request): Promise<Response> {
  const { method } = request;
  const { pathname, searchParams } = new URL(request.url);
  const list = method === 'GET' && LIST_PATH.exec(pathname)?.[1];
  const [, id = '', resource = ''] = SESSION_PATH.exec(pathname) ?? [];
  const handle = id && SESSION_ROUTES[`${method} ${resource}`];
  if (handle) {
    const body = method === 'POST' ? await readJson(request, chats.maxBodyBytes) : undefined;
    const response = await handle({ chats, request, chat: await chats.open(request, id), body });
    return response ?? new Response(null, { status: 204 });
  }
  if (list) return reply(await listOf(chats, request, list, searchParams));
  if (method === 'POST' && !resource) return run(chats, request);
  throw refusal(404, 'There is no such route. POST a run to the root, or use …/sessions and …/approvals.');
}

function reply(value: unknown, status = 200): Response {
  return Response.json(value, { status, headers: uncached() });
}

/** `authorize` gives, for the empty id, what the user's sessions begin with. The rest of each is the client's id. */
async function listOf(chats: Chats, request: Request, list: string, query: URLSearchParams) {
  const { session: prefix, owner } = await chats.authorize(request, '');
  if (owner === undefined) throw refusal(403, 'Lists need an `owner` from `authorize`.');
  const { store } = chats.runner;
  const isListed = (session: string): boolean =>
    session.startsWith(prefix) && CHAT_ID.test(session.slice(prefix.length));
  if (list === 'approvals') {
    const approvals = (await pendingApprovals(store, { owner }))
      .filter(({ session }) => isListed(session))
      .map(({ session, owner: _, ...approval }) => ({ ...approval, session: session.slice(prefix.length) }));
    return { approvals };
  }
  // A form sends the fields that were left empty too.
  const given = Object.fromEntries([...query].filter(([, value]) => value !== ''));
  const options = { ...parse(PAGE, given), owner, order: 'newest' } as const;
  const page = await listSessions(store, options).catch(refusing('`after` must be the `next` of an earlier page.'));
  const sessions = page.sessions
    .filter(({ id }) => isListed(id))
    .map(({ id, title, status, createdAt, updatedAt }) => ({
      id: id.slice(prefix.length),
      title,
      status,
      createdAt,
      updatedAt,
    }));
  return { sessions, next: page.next };
}

function describe({ status, approvals, questions }: Session, id: string) {
  const shown = ({ id, kind, payload, expiresAt }: Question) => ({ id, kind, payload, expiresAt });
  return { id, status, approvals, questions: questions.map(shown) };
}

async function answer({ chats, chat, body }: Call): Promise<void> {
  const { id, answer } = parse(ANSWER, body);
  if (!(await chats.answer(chat, new Map([[id, answer]]))))
    throw refusal(409, 'The question has another answer, or no longer waits.');
}

async function sendEvent({ chats, chat, body }: Call): Promise<void> {
  const { name, data, key } = parse(EVENT, body);
  checkNesting(data);
  if (!(await chat.access.maySend?.(name, data))) throw refusal(403, 'You may not send this event.');
  await chats.runner
    .send(existing(chat).id, name, data, { key })
    .catch(refusing('The event is not valid, or is over a limit.'));
}

async function fork({ chats, request, chat, body }: Call): Promise<Response> {
  const { id = crypto.randomUUID(), before } = parse(FORK, body);
  const source = existing(chat);
  const target = await chats.open(request, id);
  if (target.session.length > 0) throw refusal(409, 'A conversation with that id exists.');
  // A fork has its original's owner.
  if (target.access.owner !== chat.access.owner) throw refusal(403, 'A fork must have the same owner.');
  const turn = before === undefined ? undefined : findTurn(source, before);
  if (before !== undefined && !turn?.index) throw refusal(400, "`before` must be a user's message after the first.");
  // A run's `start` entry comes just before its input.
  await forkSession(chats.runner.store, source.id, { id: target.session.id, before: turn && turn.position - 1 });
  return reply({ id }, 201);
}

function existing({ session }: Chat): Session {
  if (session.length > 0) return session;
  throw refusal(404, 'There is no such conversation.');
}

/** The cause's own message is not passed on, since it may name the session. */
function refusing(message: string): (error: AgentError) => never {
  return (error) => {
    throw error.code === 'invalid_input' ? refusal(400, message) : error;
  };
}
