import { AgentError, type Input, isRecord, type Part, serialize } from '@x/agent-base';

/** Text, a list of texts, images and files, or labelled fields. A field that is none of these is sent as JSON. */
export type FocusInput = Input | object;

export function contentOf(input: FocusInput): Part[] {
  const isFields = isRecord(input) && !isMedia(input);
  const given: readonly unknown[] = isFields ? labelled(input) : [input].flat();
  const content = given.map(partOf).filter((part) => part.type !== 'text' || part.text.trim() !== '');
  if (content.length === 0)
    throw new AgentError('invalid_input', 'The input is empty, so there is nothing to ask about.');
  return content;
}

function isMedia(given: unknown): boolean {
  if (!isRecord(given) || (given.type !== 'image' && given.type !== 'file')) return false;
  return typeof given.data === 'string' && typeof given.mediaType === 'string';
}

function partOf(given: unknown): Part {
  if (typeof given === 'string') return { type: 'text', text: given.toWellFormed() };
  if (isRecord(given) && given.type === 'text') return partOf(given.text);
  if (isMedia(given)) return given as Part;
  throw new AgentError(
    'invalid_input',
    'An input must be text, labelled fields, or a list of texts, images and files.',
  );
}

/** As JSON these would lose their content, and the model would answer about nothing. */
function checkReadable(value: unknown, what: string): void {
  if (value instanceof Promise) throw new AgentError('invalid_input', `${what} is a promise. Await it first.`);
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer || value instanceof Blob) {
    throw new AgentError('invalid_input', `${what} is bytes. Decode them to text, or send a part with base64.`);
  }
}

/** Texts, with any images and files between them. */
function labelled(fields: object): unknown[] {
  checkReadable(fields, 'The input');
  const parts: unknown[] = [];
  let text = '';
  for (const [label, value] of Object.entries(fields)) {
    if (value === undefined) continue;
    checkReadable(value, `The field "${label}"`);
    text += `${text && '\n\n'}<${label}>\n`;
    const items: unknown[] = [value].flat();
    if (items.length > 0 && items.every(isMedia)) {
      parts.push(text, ...items);
      text = '';
    } else {
      // A value must not be able to end its own field.
      text += serialize(value).replaceAll(`</${label}`, () => `<\\/${label}`);
    }
    text += `\n</${label}>`;
  }
  return [...parts, text];
}
