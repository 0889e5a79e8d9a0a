import { useChat } from '@ai-sdk/react';
import {
  DefaultChatTransport,
  isToolUIPart,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  type UIMessage,
} from 'ai';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { type Account, chatId, chatUrl, headersOf, loadHistory, statusOf } from './api.js';
import { Message } from './message.js';
import { useOutbox } from './outbox.js';

interface Props {
  readonly account: Account;
  readonly history: UIMessage[];
  /** Reads the account and the chat again, and begins anew with them. */
  readonly reload: (notice?: string) => void;
}

export function Chat({ account, history, reload }: Props): ReactNode {
  const outbox = useOutbox(`${account.customer}:${chatId}`, history);
  const [transport] = useState(() => transportOf(account, outbox.remove));
  const { messages, status, error, sendMessage, setMessages, addToolApprovalResponse, regenerate, resumeStream } =
    useChat({
      id: chatId,
      messages: history,
      transport,
      sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
      onError(error): void {
        setMessages((shown) => shown.map(withoutAnswers));
        if (statusOf(error) === 403) reload();
        if (statusOf(error) === 409) reload('This chat had moved on in another window. This is where it stands.');
      },
    });
  const [input, list] = [useRef<HTMLInputElement>(null), useRef<HTMLElement>(null)];
  const isBusy = status === 'submitted' || status === 'streaming';
  const isOffline = error !== undefined && !isRunFailure(error);
  const waiting = outbox.unsent.filter(({ id }) => !messages.some((message) => message.id === id));

  // One request at a time: first the newest reply is rejoined, and then each message is sent in order.
  const [isFree, setFree] = useState(false);
  useEffect(() => void resumeStream().then(() => setFree(true)), [resumeStream]);
  const next = isFree && !isBusy && !isOffline ? waiting[0] : undefined;
  useEffect(() => {
    if (!next) return;
    setFree(false);
    sendMessage(next).then(() => setFree(true));
  }, [next, sendMessage]);

  // A new message settles the calls that were open, but a stream can only change the last reply.
  const isStale = status !== 'submitted' && messages.slice(0, -1).some(hasOpenCall);
  useEffect(() => {
    if (!isStale) return;
    loadHistory(account).then((stored) => {
      const settled = (message: UIMessage): UIMessage => stored.find(({ id }) => id === message.id) ?? message;
      setMessages((shown) => shown.map((message) => (message === shown.at(-1) ? message : settled(message))));
    }, console.error);
  }, [isStale, setMessages, account]);

  function send(form: FormData): void {
    const text = String(form.get('text')).trim();
    if (!text) return;
    outbox.add(text);
    if (isOffline) reload();
    // The list is reversed, so 0 is its newest end.
    list.current?.scrollTo({ top: 0 });
  }

  /** The button that was pressed goes away, and the focus would go with it. */
  function act(action: () => unknown): void {
    input.current?.focus();
    action();
  }

  const answer = (id: string, approved: boolean): void => act(() => addToolApprovalResponse({ id, approved }));
  const stop = (): unknown =>
    fetch(`${chatUrl}/stream`, { method: 'DELETE', headers: headersOf(account) }).catch(console.error);

  return (
    <>
      <main ref={list} aria-live="polite" aria-busy={isBusy || !isFree}>
        <div>
          {messages.length === 0 && <p className="hint">Try “Where are my orders?”, then “Refund A-1042”.</p>}
          {[...messages, ...waiting].map((message) => (
            <Message
              key={message.id}
              message={message}
              orders={account.orders}
              answer={message === messages.at(-1) ? answer : undefined}
              note={isOffline && outbox.unsent.some(({ id }) => id === message.id) ? 'Not sent' : undefined}
            />
          ))}
          {error && (
            <p role="alert">
              {isOffline ? 'We cannot reach the shop.' : 'Sorry, the assistant could not answer.'}{' '}
              <button type="button" onClick={() => act(() => (isOffline ? reload() : regenerate()))}>
                Try again
              </button>
            </p>
          )}
        </div>
      </main>
      <form action={send} className="row">
        <input
          ref={input}
          name="text"
          aria-label="Message"
          placeholder="Write a message"
          autoComplete="off"
          maxLength={4000}
          // biome-ignore lint/a11y/noAutofocus: writing is the page's one purpose, and a reload must not lose the focus
          autoFocus
          required
        />
        {isBusy && (
          <button type="button" onClick={() => act(stop)}>
            Stop
          </button>
        )}
        <button type="submit" className="primary">
          Send
        </button>
      </form>
    </>
  );
}

function transportOf(account: Account, onStored: (id: string) => void): DefaultChatTransport<UIMessage> {
  return new DefaultChatTransport({
    headers: headersOf(account),
    // The server has the history, so only the newest message is sent.
    prepareSendMessagesRequest: ({ id, messages, trigger, messageId, body }) => ({
      body: { ...body, id, trigger, messageId, messages: messages.slice(-1) },
    }),
    async fetch(url, init) {
      const response = await fetch(url, init);
      if (response.ok && init?.body) onStored(JSON.parse(String(init.body)).messages[0].id);
      return response;
    },
  });
}

/** Whether the server took the request, and the run then failed. After any other error, the page may be out of date. */
function isRunFailure(error: Error): boolean {
  return statusOf(error) === undefined && error.message.startsWith('The assistant could not finish');
}

function hasOpenCall({ parts }: UIMessage): boolean {
  return parts.some((part) => isToolUIPart(part) && !part.state.startsWith('output-'));
}

/** Brings the buttons back for answers that the server has not confirmed. */
function withoutAnswers(message: UIMessage): UIMessage {
  const parts = message.parts.map((part) =>
    isToolUIPart(part) && part.state === 'approval-responded'
      ? { ...part, state: 'approval-requested' as const, approval: { id: part.approval.id } }
      : part,
  );
  return { ...message, parts };
}
