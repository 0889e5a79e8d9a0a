import { useChat } from '@ai-sdk/react';
import {
  type ChatAddToolApproveResponseFunction,
  DefaultChatTransport,
  type DynamicToolUIPart,
  getToolName,
  isToolUIPart,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  type ToolUIPart,
  type UIMessage,
} from 'ai';
import { type ReactNode, useEffect } from 'react';
import { createRoot } from 'react-dom/client';

const chatId = new URLSearchParams(location.search).get('chat') || 'support';
const chatUrl = `/api/chat/${encodeURIComponent(chatId)}`;

// The server has the history, so only the newest message is sent.
const transport = new DefaultChatTransport({
  prepareSendMessagesRequest: ({ id, messages, trigger, messageId, body }) => ({
    body: { ...body, id, trigger, messageId, messages: messages.slice(-1) },
  }),
});

function Chat({ history }: { history: UIMessage[] }): ReactNode {
  const { messages, status, error, sendMessage, setMessages, addToolApprovalResponse, regenerate } = useChat({
    id: chatId,
    messages: history,
    transport,
    resume: true,
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  const isBusy = status === 'submitted' || status === 'streaming';

  // A new message settles the calls that were open, but a stream can only change the last reply.
  const isStale = status !== 'submitted' && messages.slice(0, -1).some(hasOpenCall);
  useEffect(() => {
    if (!isStale) return;
    load<UIMessage[]>(`${chatUrl}/messages`).then((stored) => {
      const settled = (message: UIMessage): UIMessage => stored.find(({ id }) => id === message.id) ?? message;
      setMessages((shown) => shown.map((message) => (message === shown.at(-1) ? message : settled(message))));
    }, console.error);
  }, [isStale, setMessages]);

  function send(form: FormData): void {
    sendMessage({ text: String(form.get('text')) });
  }

  return (
    <>
      <main aria-live="polite" aria-busy={isBusy}>
        <div>
          {messages.length === 0 && <p className="hint">Try “Where are my orders?”, then “Refund A-1042”.</p>}
          {messages.map((message) => (
            <article key={message.id} className={message.role}>
              {message.parts.map((part, index) => {
                const key = `${message.id}/${index}`;
                if (part.type === 'text') return <p key={key}>{part.text}</p>;
                const answer = message === messages.at(-1) ? addToolApprovalResponse : undefined;
                return isToolUIPart(part) && <Call key={key} part={part} answer={answer} />;
              })}
            </article>
          ))}
          {error && (
            <p role="alert">
              {error.message}{' '}
              <button type="button" onClick={() => regenerate()}>
                Try again
              </button>
            </p>
          )}
        </div>
      </main>
      <form action={send}>
        <input name="text" aria-label="Message" placeholder="Write a message" autoComplete="off" required />
        {isBusy && (
          <button type="button" onClick={() => fetch(`${chatUrl}/stream`, { method: 'DELETE' })}>
            Stop
          </button>
        )}
        <button type="submit" className="primary" disabled={isBusy}>
          Send
        </button>
      </form>
    </>
  );
}

function hasOpenCall({ parts }: UIMessage): boolean {
  return parts.some((part) => isToolUIPart(part) && !part.state.startsWith('output-'));
}

interface CallProps {
  part: ToolUIPart | DynamicToolUIPart;
  /** Left out once a later message has denied what was pending. */
  answer?: ChatAddToolApproveResponseFunction;
}

const STATES: Partial<Record<ToolUIPart['state'], string>> = {
  'approval-requested': 'Waiting…',
  'output-available': 'Done',
  'output-denied': 'Declined',
  'output-error': 'Failed',
};

function Call({ part, answer }: CallProps): ReactNode {
  return (
    <div className="call">
      <code>
        {getToolName(part)} {Object.values(part.input ?? {}).join(' ')}
      </code>
      {part.state === 'approval-requested' && answer ? (
        <>
          <button type="button" onClick={() => answer({ id: part.approval.id, approved: false })}>
            Decline
          </button>
          <button type="button" className="primary" onClick={() => answer({ id: part.approval.id, approved: true })}>
            Approve
          </button>
        </>
      ) : (
        <small>{STATES[part.state] ?? 'Working…'}</small>
      )}
    </div>
  );
}

async function load<T>(url: string): Promise<T> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function page(): Promise<ReactNode> {
  const customer = await load<string | null>('/api/me');
  return (
    <>
      <header>
        <h1>Support</h1>
        <form method="post">
          {['ada', 'ben'].map((name) => (
            <button key={name} type="submit" formAction={`/sign-in/${name}`} disabled={name === customer}>
              {name === customer ? 'Signed in' : 'Sign in'} as {name}
            </button>
          ))}
        </form>
      </header>
      {customer && <Chat history={await load(`${chatUrl}/messages`)} />}
    </>
  );
}

const root = createRoot(document.getElementById('root') as HTMLElement);
root.render(await page().catch((error: Error) => <p role="alert">{error.message}</p>));
