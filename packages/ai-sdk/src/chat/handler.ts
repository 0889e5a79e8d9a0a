import type { Agent, AgentError, Part } from '@x/agent-base';
import { createRunner, type Runner } from '@x/runner';
import type { Access, HandlerOptions } from '@x/server';
import {
  type Chat,
  Chats,
  findQuestion,
  findTurn,
  inputOf,
  newestOf,
  readJson,
  refusal,
  type Turn,
  turnOf,
  uncached,
  unsentContent,
} from '@x/server/kit';
import { uiParts } from './calls.js';
import { historyOf } from './history.js';
import { chatRenderer } from './renderer.js';
import type { Submission } from './submission.js';

/** The session that a request may use. `context` is required when the agent needs one. */
export type ChatAccess<Context = unknown> = Access<Context>;
/** Options for `chatHandler`. */
export type ChatHandlerOptions<Context = unknown> = HandlerOptions<Context>;

type Handler = (request: Request) => Promise<Response>;

const ROUTE = /\/([^/]+)\/(messages|stream)$/;
const MOVED_ON = 'The conversation has moved on, and what is in it cannot be changed. Reload it.';

/**
 * Serves an agent or a runner to `useChat`. Mount it on the chat's path and all below it: `POST` sends,
 * `GET …/ID/messages` gives the history, `GET …/ID/stream` rejoins the newest reply, and `DELETE …/ID/stream` cancels.
 */
export function chatHandler<Context>(
  agent: Agent<Context> | Runner,
  options: ChatHandlerOptions<NoInfer<Context>>,
): Handler;
export function chatHandler(agent: Agent | Runner, options: ChatHandlerOptions): Handler {
  function onError(error: AgentError): void {
    if (error.code !== 'cancelled') (options.onError ?? console.error)(error);
  }
  const runner =
    'subscribe' in Object(agent) ? (agent as Runner) : createRunner(agent as Agent, { onDemand: true, onError });
  const chats = new Chats('chatHandler()', runner, options);
  return (request) =>
    route(chats, request).catch((thrown) => {
      const { status, message } = chats.failure(thrown);
      return new Response(message, { status, headers: uncached() });
    });
}

async function route(chats: Chats, request: Request): Promise<Response> {
  if (request.method === 'POST') {
    const { submissionOf } = await import('./submission.js');
    const submission = submissionOf(await readJson(request, chats.maxBodyBytes));
    const chat = await chats.open(request, submission.chatId);
    return submission.type === 'input' ? send(chats, chat, submission) : answer(chats, chat, submission);
  }
  const [, chatId = '', resource] = ROUTE.exec(new URL(request.url).pathname) ?? [];
  const action = `${request.method} ${resource}`;
  if (!['GET messages', 'GET stream', 'DELETE stream'].includes(action))
    throw refusal(404, 'Use POST, GET …/ID/messages, GET …/ID/stream or DELETE …/ID/stream.');
  const chat = await chats.open(request, chatId);
  if (action === 'GET messages')
    return Response.json(historyOf(await chats.whole(chat), chats.sendReasoning), { headers: uncached() });
  if (action === 'DELETE stream') await chats.cancel(chat);
  // A finished reply is sent too: it may have ended since the client read the history.
  const newest = action === 'GET stream' && newestOf(chat.session);
  if (!newest) return new Response(null, { status: 204, headers: uncached() });
  return stream(chats, await chats.resume(chat, false), newest);
}

async function send(chats: Chats, chat: Chat, submission: Submission & { type: 'input' }) {
  const { messageId, earlier, intent } = submission;
  const content = [...unsentContent(chat.session, earlier), ...submission.content];
  const known = findTurn(chat.session, messageId);
  if (!known) {
    await chats.send(chat, messageId, content);
    return stream(chats, chat, messageId);
  }
  if (known.index !== turnOf(chat.session, -1)?.index) throw refusal(409, MOVED_ON);
  await chat.session.load({ from: known.position });
  if (intent === 'resend' && differ(content, inputOf(chat.session, known))) throw refusal(409, MOVED_ON);
  return stream(chats, await chats.resume(chat, intent !== 'send'), known);
}

async function answer(chats: Chats, chat: Chat, submission: Submission & { type: 'answers' }) {
  const { session } = chat;
  const { messageId, approvals, answers, position = 0 } = submission;
  const turn = turnOf(session, -1);
  if (turn?.replyId !== messageId) throw refusal(409, MOVED_ON);
  const given = new Map([...approvals, ...answers]);
  // An approval is never taken from `answers`, where it could be `allow-always`.
  for (const id of given.keys()) {
    const isApproval = (await findQuestion(session, id))?.kind === 'approval';
    if ((isApproval ? answers : approvals).has(id)) throw refusal(409, 'This conversation has asked no such question.');
  }
  // Answers that come again, or from a tab that is behind, are no request to go on with a run that was cancelled since.
  const retry = given.size === 0 || [...session.approvals, ...session.questions].some(({ id }) => given.has(id));
  const from = Math.max(turn.position + 1, Math.min(position, session.length));
  await chats.answer(chat, given);
  return stream(chats, await chats.resume(chat, retry), turn, from);
}

function stream(chats: Chats, chat: Chat, target: Turn | string, after?: number): Response {
  const renderer = chatRenderer(chats.sendReasoning, after !== undefined);
  return chats.stream(chat, { target, after, renderer, headers: { 'x-vercel-ai-ui-message-stream': 'v1' } });
}

function differ(one: readonly Part[], other: readonly Part[]): boolean {
  return JSON.stringify(uiParts(one)) !== JSON.stringify(uiParts(other));
}
