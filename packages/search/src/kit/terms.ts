import { stemmer } from 'stemmer';
import { BASE_FORMS, NAMES, STOP_WORDS } from './english.js';

/** Scripts that put no space between words, and Korean, which joins particles to them. */
const UNSPACED = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar', 'Tibetan']
  .map((script) => `\\p{sc=${script}}`)
  .join('');
/** Accents, Hebrew points, Arabic vowels and hamza, which people often leave out, and what only shapes a word. */
const OPTIONAL_MARKS =
  /[\u0300-\u036f]|[\u05b0-\u05bd\u05bf\u05c1\u05c2\u05c7]|[\u064b-\u0655\u0670]|[\ufe00-\ufe0f]|[\u00ad\u0640]/g;
/** Letters that Unicode does not take apart, and the Arabic and Persian ones that are typed for one another. */
const PLAIN_LETTERS: Record<string, string> = {
  ...{ ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i' },
  ...{ '\u0649': '\u064a', '\u06cc': '\u064a', '\u06a9': '\u0643', '\u0629': '\u0647' },
};
const VARIANT = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');
const NOT_ASCII = /[^\0-\x7f]/;
const ASCII_WORD = /[a-z0-9]+/g;
const ASCII_CASE_CHANGE = /(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g;
const MAX_WORD = 64;
const MAX_CACHED = 50_000;

/** Made on first use, since Unicode classes take milliseconds to compile. */
let unicode: { readonly word: RegExp; readonly run: RegExp; readonly single: RegExp } | undefined;
const stems = new Map<string, string>();

/** The words of a text in lower case, without accents. Text with no spaces gives each pair of characters. */
function wordsOf(text: string): string[] {
  if (!NOT_ASCII.test(text)) return text.toLowerCase().match(ASCII_WORD) ?? [];
  unicode ??= {
    word: /[\p{L}\p{N}\p{M}]+|\p{Extended_Pictographic}/gu,
    run: new RegExp(`([${UNSPACED}ー]+)`, 'u'),
    single: /[\p{sc=Han}\p{sc=Hangul}]/u,
  };
  const { word, run, single } = unicode;
  const plain = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(OPTIONAL_MARKS, '')
    .normalize('NFC')
    .replace(VARIANT, (letter) => PLAIN_LETTERS[letter] as string);
  const words: string[] = [];
  for (const found of plain.match(word) ?? []) {
    for (const [index, part] of found.split(run).entries()) {
      if (index % 2 === 0) {
        if (part) words.push(part);
        continue;
      }
      const characters = [...part];
      for (const [at, character] of characters.entries()) {
        // In these scripts one character can be a whole word.
        if (characters.length === 1 || single.test(character)) words.push(character);
        if (at > 0) words.push(characters[at - 1] + character);
      }
    }
  }
  return words;
}

/** The form under which a word is indexed, or `''` for a word that is too common. */
function termOf(word: string): string {
  let term = stems.get(word);
  if (term !== undefined) return term;
  if (word.length > MAX_WORD) return termOf(word.slice(0, MAX_WORD));
  // A copy, because V8 keeps a whole text alive for as long as a slice of it lives.
  const own = [...word].join('');
  term = STOP_WORDS.has(own) ? '' : stemmer(BASE_FORMS.get(own) ?? own);
  if (stems.size === MAX_CACHED) stems.clear();
  stems.set(own, term);
  return term;
}

/** The terms by which a text is indexed or searched. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const word of wordsOf(text)) {
    const term = termOf(word);
    if (term) terms.push(term);
  }
  for (const name of text.match(NAMES) ?? []) terms.push(name.toLowerCase());
  return terms;
}

/** Puts spaces into names such as `parseHTTPHeaders`. */
export function splitNames(text: string): string {
  return text.replace(ASCII_CASE_CHANGE, ' ');
}

/** The text, with the parts of each name beside the name, so that `GitHub` matches both `github` and `hub`. */
export function withNameParts(text: string): string {
  return text.replace(/[A-Za-z0-9]+/g, (word) => {
    const parts = splitNames(word);
    return parts === word ? word : `${word} ${parts}`;
  });
}
