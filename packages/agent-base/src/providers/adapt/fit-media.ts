import { memoize } from '../../memoize.js';
import type { Message, Part, ToolMessage, UserMessage } from '../../model/message.js';
import { type Attachment, leftOut, normalize } from '../media.js';
import { isRefused, type Knowledge } from './knowledge.js';

type Input = UserMessage | ToolMessage;

/** A message as it is sent. */
interface Fitted {
  readonly message: Input;
  readonly images: number;
  /** The notes that stand for what was left out. */
  readonly notes: readonly string[];
  /** The same message without its first so many images. */
  readonly trimmed: Map<number, Input>;
}

function hasMedia(message: Message): message is Input {
  if (message.role === 'assistant') return false;
  for (const part of message.content) if (part.type !== 'text') return true;
  return false;
}

/** By a conversation's first message, the messages from there on that are known to hold only text. */
const textOnly = memoize((_first: Message): Message[] => []);

/** Looks only into the messages that it has not seen. */
function isTextOnly(messages: readonly Message[]): boolean {
  if (!messages[0]) return true;
  const seen = textOnly(messages[0]);
  let at = 0;
  while (at < seen.length && seen[at] === messages[at]) at++;
  if (at < seen.length) seen.length = at;
  for (let next = messages[at]; next && !hasMedia(next); next = messages[++at]) seen.push(next);
  return at === messages.length;
}

/** Gives a function that replaces each attachment that the model cannot take with a note, and reports the notes. */
export function mediaFitter(
  known: Knowledge,
): (messages: readonly Message[], report: (note: string) => void) => readonly Message[] {
  const { mediaTypes, maxImages, pdfs } = known.accepts;
  const tooMany = `this model takes at most ${maxImages} images in a request`;

  function problemOf(part: Attachment): string | undefined {
    if (part.type === 'image' && maxImages === 0) return 'this model cannot read images';
    if (part.mediaType === 'application/pdf' && pdfs === 'none') return 'this model cannot read PDFs';
    if (!mediaTypes.test(part.mediaType)) return 'this API cannot read that type';
    return isRefused(known, part) ? 'the server refused it' : undefined;
  }

  const fit = memoize((message: Input): Fitted => {
    const notes: string[] = [];
    const content = message.content.map((given): Part => {
      const part = normalize(given, mediaTypes);
      const problem = part.type !== 'text' && problemOf(part);
      if (!problem) return part;
      const note = leftOut(part, problem);
      notes.push(note.text);
      return note;
    });
    const images = content.filter((part) => part.type === 'image').length;
    return { message: { ...message, content }, images, notes, trimmed: new Map() };
  });

  function withoutImages({ message, trimmed }: Fitted, count: number): Input {
    let left = count;
    const trim = (part: Part): Part => (part.type === 'image' && left-- > 0 ? leftOut(part, tooMany) : part);
    const kept = trimmed.get(count) ?? { ...message, content: message.content.map(trim) };
    trimmed.set(count, kept);
    return kept;
  }

  return (messages, report) => {
    if (isTextOnly(messages)) return messages;
    let images = 0;
    let answered = 0;
    for (const message of messages) {
      if (message.role === 'assistant') answered = images;
      else if (hasMedia(message)) images += fit(message).images;
    }
    let excess = imagesToDrop(images, answered, maxImages);
    if (excess > 0) report(`[The oldest images were left out: ${tooMany}.]`);
    return messages.map((message) => {
      if (!hasMedia(message)) return message;
      const fitted = fit(message);
      for (const note of fitted.notes) report(note);
      const count = Math.min(excess, fitted.images);
      excess -= count;
      return count > 0 ? withoutImages(fitted, count) : fitted.message;
    });
  };
}

/** Images that the model has answered go several at a time, since each change to the history loses the cache. */
function imagesToDrop(images: number, answered: number, max: number): number {
  if (images <= max) return 0;
  const batch = Math.ceil(max / 4);
  return Math.max(images - max, Math.min(answered, Math.ceil((images - max) / batch) * batch));
}
