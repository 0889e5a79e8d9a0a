import { findColoured, findPieces, findWrapped } from './broken.js';
import type { SecretRange } from './range.js';
import type { Survey } from './survey.js';

/** A shorter secret also occurs inside other words by chance, so it is hidden only where it stands alone. */
export const MIN_DISTINCT = 8;
/** A longer secret is searched for in pieces, which keeps each pattern small. */
const MAX_PIECE = 512;
/** An escape in JSON or in a URL ends a word too. */
const WORD_START = String.raw`(?<=^|\W|\\[nrt]|%[\dA-F]{2})`;
const ALSO_WRITTEN: Readonly<Record<string, string>> = {
  ' ': '\\+',
  '\n': '\\r\\n|(?:\\\\{1,4}r)?\\\\{1,4}n',
  '\r': '\\\\{1,4}r',
  '\t': '\\\\{1,4}t',
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": "&apos;|'\\\\''",
};

/** Adds the places of one known secret in a text to `ranges`. */
export type Finder = (survey: Survey, ranges: SecretRange[]) => void;

/** Finds a secret as it is, in base64, cut short, and with any of its characters escaped for JSON, a shell, a URL or HTML. */
export function finderOf(secret: string, mark?: string): Finder {
  const isShort = secret.length < MIN_DISTINCT;
  const encoded = isShort ? [] : [...new Set(base64Forms(secret))];
  const forms = [secret, ...encoded].flatMap(piecesOf);
  const searches = forms.map((form) => ({ form, anchor: anchorOf(form), pattern: undefined as RegExp | undefined }));
  return (survey, ranges) => {
    const { text, mayHold } = survey;
    for (const search of searches) {
      // Most texts hold no secret, and then no pattern is ever compiled.
      if (!mayHold(search.anchor) || !text.includes(search.anchor)) continue;
      search.pattern ??= new RegExp(isShort ? `${WORD_START}${sourceOf(secret)}(?!\\w)` : sourceOf(search.form), 'g');
      for (const { index, 0: match } of text.matchAll(search.pattern)) ranges.push([index, index + match.length, mark]);
    }
    if (isShort) return;
    findPieces(secret, mark, survey, ranges);
    findWrapped(encoded, mark, survey, ranges);
    findColoured(secret, mark, text, ranges);
  };
}

/** The longest run of letters and digits, which no escaping changes. */
function anchorOf(form: string): string {
  return form.split(/[^A-Za-z\d]+/).reduce((longest, run) => (run.length > longest.length ? run : longest));
}

function piecesOf(form: string): string[] {
  if (form.length <= MAX_PIECE) return [form];
  const characters = [...form];
  const count = Math.ceil(characters.length / MAX_PIECE);
  const edge = (piece: number): number => Math.round((piece * characters.length) / count);
  return Array.from({ length: count }, (_, piece) => characters.slice(edge(piece), edge(piece + 1)).join(''));
}

/** Inside a longer text, such as `user:password`, a secret is encoded in one of three ways, by its offset. */
function base64Forms(secret: string): string[] {
  const bytes = Array.from(new TextEncoder().encode(secret), (byte) => String.fromCharCode(byte)).join('');
  const inner = [0, 1, 2].map((offset) =>
    btoa('\0'.repeat(offset) + bytes).slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
  return [btoa(bytes), ...inner].flatMap((form) => [form, form.replaceAll('+', '-').replaceAll('/', '_')]);
}

function sourceOf(form: string): string {
  // One pattern takes a run of backslashes and the escape after it. Two could split the run in many ways, and backtrack.
  return form.replace(/(\\+)|[^A-Za-z\d]/gu, (character, run: string | undefined, at: number) => {
    if (run) return `(?:\\\\|%(?:25)?5[Cc]){${run.length},${4 * run.length + 3}}`;
    const escapes = form[at - 1] === '\\' ? '' : '\\\\{0,3}';
    const units = character.split('').map((unit) => unit.charCodeAt(0));
    const point = character.codePointAt(0) ?? 0;
    const spellings = [
      Array.from(new TextEncoder().encode(character), (byte) => `%(?:25)?${hexPattern(byte, 2)}`).join(''),
      units.map((unit) => `\\\\{1,2}u${hexPattern(unit, 4)}`).join(''),
      `&#(?:0{0,3}${point}|[xX]0{0,3}${hexPattern(point, 1)});`,
      ALSO_WRITTEN[character],
      escapes + units.map((unit) => `\\u${unit.toString(16).padStart(4, '0')}`).join(''),
    ];
    return `(?:${spellings.filter(Boolean).join('|')})`;
  });
}

function hexPattern(value: number, digits: number): string {
  const hex = value.toString(16).padStart(digits, '0');
  return hex.replace(/[a-f]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
}
