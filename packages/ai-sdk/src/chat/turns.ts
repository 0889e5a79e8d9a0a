import type { Entry, Part } from '@x/agent-base';
import type { FileUIPart, TextUIPart } from 'ai';

/** The note that is committed with an input, and holds the id that the client gave it. */
export const MESSAGE_ID_NOTE = 'ai-sdk.message-id';

/** A user's message, and all that follows it up to the next. On screen it is two messages. */
export interface Turn {
  /** The position of its input. */
  readonly position: number;
  readonly inputId: string;
  readonly replyId: string;
  readonly content: readonly Part[];
}

/** Whether an entry is a message from the user that was not queued into a run. */
export function beginsTurn(entry: Entry): boolean {
  return entry.type === 'input' && entry.source === 'user' && entry.queued === undefined;
}

export function turnsOf(entries: readonly Entry[]): Turn[] {
  const turns: Turn[] = [];
  let noted: string | undefined;
  for (const [position, entry] of entries.entries()) {
    if (entry.type === 'note' && entry.key === MESSAGE_ID_NOTE) noted = String(entry.value);
    if (entry.type !== 'input' || !(beginsTurn(entry) || (turns.length === 0 && entry.source === 'user'))) continue;
    const inputId = noted ?? `input-${position}`;
    turns.push({ position, inputId, replyId: `reply-${position}`, content: entry.content });
    noted = undefined;
  }
  return turns;
}

export function uiParts(content: readonly Part[]): (TextUIPart | FileUIPart)[] {
  return content.map((part) => {
    if (part.type === 'text') return { type: 'text', text: part.text };
    const filename = part.type === 'file' ? part.name : undefined;
    return { type: 'file', mediaType: part.mediaType, filename, url: `data:${part.mediaType};base64,${part.data}` };
  });
}
