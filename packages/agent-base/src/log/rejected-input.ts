import { textOf } from '../model/message.js';
import type { ViewMessage } from './edit.js';
import type { EntryBody } from './entry.js';
import type { Session } from './session.js';

/** Failures that the content itself caused. Claude and Gemini report a blocked prompt as a refusal. */
const BLOCKED = ['content_filter', 'refusal'];
const UNFIT = ['context_overflow', 'bad_request'];

/** What the model could not take would fail every later request too, so it leaves the view when new input comes. */
export function withdrawRejectedInput({ entries, messages, run }: Session): EntryBody[] {
  const stop = entries.findLast((entry) => entry.type === 'stop' || entry.type === 'start');
  const code = (stop?.type === 'stop' && stop.code) || '';
  if (!BLOCKED.includes(code) && !UNFIT.includes(code)) return [];
  const unanswered = messages.slice(messages.findLastIndex((message) => message.role === 'assistant') + 1);
  const rewrite = BLOCKED.includes(code)
    ? unanswered.filter(({ source }) => source !== 'edit').map((one) => ({ id: one.id, text: mark(nameOf(one)) }))
    : unanswered
        .filter(({ content }) => content.some((part) => part.type !== 'text'))
        .map(({ id, content }) => ({ id, text: `${textOf(content)}\n${mark('An attachment')}` }));
  const last = unanswered.at(-1);
  const hide = code === 'context_overflow' && run.steps === 0 && last?.source === 'user' ? [last.id] : [];
  if (hide.length + rewrite.length === 0) return [];
  return [
    { type: 'edit', edit: { reason: 'rejected input', hide, rewrite, summary: mark('A message from the user') } },
  ];
}

/** The model must not take a call whose result is gone for one that never ran. */
function nameOf(message: ViewMessage): string {
  if (message.role !== 'tool') return 'A message';
  return `This call ${message.isError ? 'failed' : 'succeeded'}. Its result`;
}

function mark(what: string): string {
  return `[${what} was left out here, because the model could not accept it.]`;
}
