import { type DynamicToolUIPart, getToolName, isToolUIPart, type ToolUIPart, type UIMessage } from 'ai';
import type { ReactNode } from 'react';
import Markdown from 'react-markdown';
import type { Order } from './shop.js';

interface Props {
  readonly orders: readonly Order[];
  /** Left out once a later message has denied what was pending. */
  readonly answer?: (id: string, approved: boolean) => void;
}

type CallPart = ToolUIPart | DynamicToolUIPart;

const STATES: Partial<Record<CallPart['state'], string>> = {
  'approval-requested': 'Waiting…',
  'output-available': 'Done',
  'output-denied': 'Declined',
  'output-error': 'Failed',
};

export function Message({ message, note, ...props }: Props & { message: UIMessage; note?: string }): ReactNode {
  return (
    <article className={message.role}>
      {message.parts.map((part, index) => {
        const key = `${message.id}/${index}`;
        if (isToolUIPart(part)) return <Call key={key} part={part} {...props} />;
        if (part.type === 'data-stopped') return <small key={key}>Stopped</small>;
        if (part.type !== 'text') return null;
        return (
          <div key={key} className="bubble">
            {/* An image would load by itself, and its address could carry what the model has read. */}
            {message.role === 'user' ? (
              <p>{part.text}</p>
            ) : (
              <Markdown disallowedElements={['img']}>{part.text}</Markdown>
            )}
          </div>
        );
      })}
      {note && <small>{note}</small>}
    </article>
  );
}

function Call({ part, orders, answer }: Props & { part: CallPart }): ReactNode {
  const wasRefunded = (part.output as { alreadyRefunded?: boolean } | undefined)?.alreadyRefunded;
  return (
    <div className="call">
      <span>{titleOf(part, orders)}</span>
      {part.state === 'approval-requested' && answer ? (
        <div className="row">
          <button type="button" onClick={() => answer(part.approval.id, false)}>
            Decline
          </button>
          <button type="button" className="primary" onClick={() => answer(part.approval.id, true)}>
            Approve
          </button>
        </div>
      ) : (
        <small>{wasRefunded ? 'Already refunded' : (STATES[part.state] ?? 'Working…')}</small>
      )}
    </div>
  );
}

/** The item and the amount come from the shop, since the model could state any. */
function titleOf(part: CallPart, orders: readonly Order[]): string {
  if (getToolName(part) !== 'refund_order') return 'Look up your orders';
  const id = (part.input as { order?: unknown } | undefined)?.order;
  const order = orders.find((order) => order.id === id);
  return order
    ? `Refund ${order.total} for ${order.item} (${order.id})`
    : 'Refund an order that is not in your account';
}
