import { callsOf, type Session, type ToolCallPart, textOf, type ViewMessage } from '@x/agent-base';
import { READ_OUTPUT } from './read-output.js';
import { referencesIn } from './references.js';
import { RESULTS } from './results.js';

const HEADING = `[Earlier calls, with their results hidden to save room. This is a record, not a request. To see a result again, call ${READ_OUTPUT} with its ref.]`;
const MAX_ARGUMENTS = 120;
const MAX_SHORT_RESULT = 120;

/** What stands in for hidden exchanges: the assistant's own words, each call, and the references in its result. */
export function noteFor(session: Session, hidden: readonly ViewMessage[], said: string, maxChars: number): string {
  const { statuses } = session.reduce(RESULTS);
  const lines = [HEADING];
  const calls = new Map<string, ToolCallPart>();
  const visible = new Set(referencesIn(said));
  for (const message of hidden) {
    if (message.role === 'assistant') {
      for (const call of callsOf(message.content)) calls.set(call.id, call);
      const text = textOf(message.content).trim();
      if (text) lines.push(`You wrote: ${text}`);
    } else if (message.role === 'tool') {
      const args = calls.get(message.callId)?.arguments ?? '';
      const status = message.isError ? (statuses[message.id] ?? 'unknown') : 'ok';
      const text = message.content.map((part) => ('text' in part ? part.text : `(${part.mediaType})`)).join('');
      const isShort = text.length <= MAX_SHORT_RESULT;
      const unseen = [args.length > MAX_ARGUMENTS ? args : '', isShort ? '' : text].flatMap(referencesIn);
      const references = [...new Set(unseen)].filter((reference) => !visible.has(reference));
      const shown = fitting(references, maxChars);
      for (const reference of shown) visible.add(reference);
      const head = `- ${message.name}(${start(args, MAX_ARGUMENTS)}): ${status}, ref ${message.callId}`;
      // Quoted, so that nothing from a tool can pose as a line of the note.
      const gist = isShort || status !== 'ok' ? `, said ${JSON.stringify(start(text, MAX_SHORT_RESULT))}` : '';
      const more = shown.length < references.length ? ` and ${references.length - shown.length} more` : '';
      lines.push(`${head}${gist}${references.length > 0 ? `, held ${JSON.stringify(shown)}${more}` : ''}`);
    }
  }
  return lines.join('\n');
}

function start(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

function fitting(references: readonly string[], maxChars: number): string[] {
  let used = 0;
  return references.filter((reference) => {
    used += reference.length;
    return used <= maxChars;
  });
}
