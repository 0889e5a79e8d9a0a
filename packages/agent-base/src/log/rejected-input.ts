import { textOf } from '../model/message.js';
import type { EntryBody } from './entry.js';
import type { Session } from './session.js';

/** What the model could not take would fail every later request too, so it leaves the view when new input comes. */
export function withdrawRejectedInput({ entries, messages, run }: Session): EntryBody[] {
  const stop = entries.findLast((entry) => entry.type === 'stop' || entry.type === 'start');
  if (stop?.type !== 'stop' || (stop.code !== 'context_overflow' && stop.code !== 'bad_request')) return [];
  const unanswered = messages.slice(messages.findLastIndex((message) => message.role === 'assistant') + 1);
  const mark = (what: string) => `[${what} was left out here, because the model could not accept it.]`;
  const rewrite = unanswered
    .filter(({ content }) => content.some((part) => part.type !== 'text'))
    .map(({ id, content }) => ({ id, text: `${textOf(content)}\n${mark('An attachment')}` }));
  const last = unanswered.at(-1);
  const hide = stop.code === 'context_overflow' && run.steps === 0 && last?.source === 'user' ? [last.id] : [];
  if (hide.length + rewrite.length === 0) return [];
  return [
    { type: 'edit', edit: { reason: 'rejected input', hide, rewrite, summary: mark('A message from the user') } },
  ];
}
