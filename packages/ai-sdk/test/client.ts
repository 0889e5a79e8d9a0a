import { AbstractChat, DefaultChatTransport, lastAssistantMessageIsCompleteWithApprovalResponses } from 'ai';
import { expect } from 'vitest';
import { type ChatHandlerOptions, chatHandler } from '../src/index.js';

export const PATIENCE = { timeout: 30_000, interval: 5 };
const api = 'http://chat.test/api/chat';

/** The class behind `useChat`, without React. */
class Chat extends AbstractChat<never> {}

/** A handler, and the SDK's own client for it. */
export function serve(agent, options: Partial<ChatHandlerOptions> = {}) {
  const errors: unknown[] = [];
  const posts: string[] = [];
  const handler = chatHandler(agent, {
    authorize: (_, session) => ({ session }),
    onError: (error) => errors.push(error),
    ...options,
  });
  const fetch = (url, init?) => {
    if (init?.body) posts.push(init.body);
    return handler(new Request(url, init));
  };
  const history = async () => (await fetch(`${api}/c/messages`)).json();
  return {
    errors,
    posts,
    history,
    stream: (method = 'GET') => fetch(`${api}/c/stream`, { method }),
    post: (body: unknown, type = 'application/json') =>
      fetch(api, {
        method: 'POST',
        headers: { 'content-type': type },
        body: typeof body === 'string' ? body : JSON.stringify(body),
      }),
    /** As a page does on loading. */
    async open(init = {}) {
      const state = {
        status: 'ready',
        error: undefined,
        messages: await history(),
        pushMessage: (message) => (state.messages = [...state.messages, structuredClone(message)]),
        popMessage: () => (state.messages = state.messages.slice(0, -1)),
        replaceMessage: (index, message) => (state.messages = state.messages.with(index, structuredClone(message))),
        snapshot: structuredClone,
      };
      const sendAutomaticallyWhen = lastAssistantMessageIsCompleteWithApprovalResponses;
      return new Chat({
        id: 'c',
        state,
        transport: new DefaultChatTransport({ api, fetch }),
        sendAutomaticallyWhen,
        ...init,
      });
    },
  };
}

/** One line for each part that a person would see. */
export function screen({ messages }) {
  return messages.flatMap(({ role, parts }) =>
    parts.filter(({ type }) => type !== 'step-start').map((part) => lineOf(role, part)),
  );
}

function lineOf(role, { type, text, state }) {
  if (type === 'text') return `${role}: ${text}`;
  return [type, text ?? state].filter(Boolean).join(': ');
}

export const shows = (chat, ...lines: string[]) => expect.poll(() => screen(chat), PATIENCE).toEqual(lines);

export async function settles(chat, ...lines: string[]) {
  await expect.poll(() => [chat.status, ...screen(chat)], PATIENCE).toEqual(['ready', ...lines]);
}

export const pending = (chat) => chat.lastMessage.parts.filter(({ state }) => state === 'approval-requested');
