import type { AgentError } from '../error.js';
import { textOf } from '../model/message.js';
import { exchangesOf, type ViewMessage } from './edit.js';
import type { Edit, EntryBody } from './entry.js';
import type { Log } from './log.js';

/** Failures that the content itself caused. Claude and Gemini report a blocked prompt as a refusal. */
const BLOCKED = ['content_filter', 'refusal'];
const UNFIT = ['context_overflow', 'bad_request'];

/** What the model could not take would fail every later request too, so it leaves the view when new input comes. */
export function withdrawRejectedInput({ loaded, messages, run }: Log): EntryBody[] {
  const stop = loaded.list.findLast((entry) => entry.type === 'stop' || entry.type === 'start');
  const code = (stop?.type === 'stop' && stop.code) || '';
  if (!BLOCKED.includes(code) && !UNFIT.includes(code)) return [];
  const unanswered = unansweredOf(messages);
  const rewrite = BLOCKED.includes(code) ? withoutContent(unanswered) : withoutAttachments(unanswered);
  const last = unanswered.at(-1);
  const hide = code === 'context_overflow' && run.steps === 0 && last?.source === 'user' ? [last.id] : [];
  if (hide.length + rewrite.length === 0) return [];
  return [
    { type: 'edit', edit: { reason: 'rejected input', hide, rewrite, summary: mark('A message from the user') } },
  ];
}

/**
 * For a request that fails as the last run did: an edit without what that run left unanswered, which may be the cause.
 * Outages are common, so a server's fault casts doubt only on attachments.
 */
export function suspectedInput({ loaded, messages }: Log, { code, status }: AgentError): Edit | undefined {
  // A firewall answers 403 to text that looks like an attack.
  if (!['bad_request', 'server', 'content_filter'].includes(code) && status !== 403) return;
  const last = loaded.list.findLast(({ type }) => type === 'stop' || type === 'reply');
  if (last?.type !== 'stop' || last.code !== code) return;
  if (code === 'content_filter') return withoutLastReply(messages);
  const unanswered = unansweredOf(messages);
  const newest = unanswered.findLastIndex(({ source }) => source === 'user');
  const suspects = unanswered.slice(0, Math.max(0, newest)).filter(({ pinned }) => !pinned);
  const rewrite = code === 'server' ? withoutAttachments(suspects) : withoutContent(suspects);
  return rewrite.length > 0 ? { reason: 'rejected input', rewrite } : undefined;
}

/** What the last run left unanswered is already gone. The reply before it has never passed the filter as input. */
function withoutLastReply(messages: readonly ViewMessage[]): Edit | undefined {
  const exchange = exchangesOf(messages).findLast(([first]) => first?.role === 'assistant');
  if (!exchange || exchange.some(({ pinned }) => pinned)) return;
  const calls = exchange.flatMap((one) =>
    one.role === 'tool' ? ` Its call to ${one.name} ${one.isError ? 'failed' : 'succeeded'}.` : [],
  );
  return { reason: 'rejected input', hide: exchange.map(({ id }) => id), summary: mark('A reply') + calls.join('') };
}

function unansweredOf(messages: readonly ViewMessage[]): ViewMessage[] {
  return messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1);
}

function withoutContent(messages: readonly ViewMessage[]): { id: number; text: string }[] {
  return messages.filter(({ source }) => source !== 'edit').map((one) => ({ id: one.id, text: mark(nameOf(one)) }));
}

function withoutAttachments(messages: readonly ViewMessage[]): { id: number; text: string }[] {
  return messages
    .filter(({ content }) => content.some((part) => part.type !== 'text'))
    .map(({ id, content }) => ({ id, text: `${textOf(content)}\n${mark('An attachment')}` }));
}

/** The model must not take a call whose result is gone for one that never ran. */
function nameOf(message: ViewMessage): string {
  if (message.role !== 'tool') return 'A message';
  return `This call ${message.isError ? 'failed' : 'succeeded'}. Its result`;
}

function mark(what: string): string {
  return `[${what} was left out here, because the model could not accept it.]`;
}
