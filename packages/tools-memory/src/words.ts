import { AgentError } from '@x/agent-base';

export interface Word {
  readonly text: string;
  readonly quoted: boolean;
}

/** One more than the longest command has, which is enough to refuse it. */
const MAX_WORDS = 5;

/** Splits a command at white space. A quote counts only at the start of a word, so `it's` and `{"a":1}` need none. */
export function splitWords(command: string): Word[] {
  const words: Word[] = [];
  let rest = command.trim();
  while (rest !== '' && words.length < MAX_WORDS) {
    const quoted = rest[0] === '"' || rest[0] === "'";
    const end = quoted ? closingQuote(rest) + 1 : rest.search(/\s|$/);
    const raw = rest.slice(0, end);
    words.push({ text: quoted ? unquote(raw) : raw, quoted });
    rest = rest.slice(end).trimStart();
  }
  return words;
}

function closingQuote(text: string): number {
  const quote = text[0];
  let at = 1;
  while (at < text.length && text[at] !== quote) at += quote === '"' && text[at] === '\\' ? 2 : 1;
  if (at < text.length && text.charAt(at + 1).trim() === '') return at;
  throw new AgentError(
    'invalid_input',
    `The ${quote} quotes do not pair up. Pass text that holds quotes in the "value" argument, with the command P key.`,
  );
}

function unquote(raw: string): string {
  const inner = raw.slice(1, -1);
  return raw[0] === '"' ? inner.replace(/\\(["\\])/g, '$1') : inner;
}
