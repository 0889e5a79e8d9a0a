import { AgentError, type Input, isRecord, type Part, serialize } from '@x/agent-base';

/** Text, a list of texts, images and files, or labelled fields. A field that is not text is sent as JSON. */
export type FocusInput = Input | { readonly [label: string]: unknown };

export function contentOf(input: FocusInput): Part[] {
  const given: readonly unknown[] = Array.isArray(input) ? input : [isRecord(input) ? labelled(input) : input];
  const content = given.map(partOf).filter((part) => part.type !== 'text' || part.text.trim() !== '');
  if (content.length === 0)
    throw new AgentError('invalid_input', 'The input is empty, so there is nothing to ask about.');
  return content;
}

function partOf(given: unknown): Part {
  if (typeof given === 'string') return { type: 'text', text: given.toWellFormed() };
  if (isRecord(given) && given.type === 'text') return partOf(given.text);
  if (isRecord(given) && (given.type === 'image' || given.type === 'file') && typeof given.data === 'string') {
    return given as unknown as Part;
  }
  throw new AgentError(
    'invalid_input',
    'An input must be text, labelled fields, or a list of texts, images and files.',
  );
}

function labelled(fields: Record<string, unknown>): string {
  if (ArrayBuffer.isView(fields)) {
    throw new AgentError('invalid_input', 'An input cannot be bytes. Decode them to text, or send a part with base64.');
  }
  const present = Object.entries(fields).filter(([, value]) => value !== undefined);
  return present
    .map(([label, value]) => {
      // A value must not be able to end its own field.
      const text = serialize(value).replaceAll(`</${label}`, () => `<\\/${label}`);
      return `<${label}>\n${text}\n</${label}>`;
    })
    .join('\n\n');
}
