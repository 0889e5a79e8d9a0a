const MAX_VALUE = 2000;
/** With the letters of scripts that put spaces between words. */
const LETTER = String.raw`\w\u00c0-\u1fff`;
/** Those of the other scripts, which count only in a path, or they would join an id to the sentence around it. */
const UNSPACED = String.raw`\u3040-\ud7af`;
const IN_PATH = `${LETTER}${UNSPACED}.@-`;

/** The value of a field whose name marks it, in JSON, YAML, a header or a query: `"next_cursor": "…"`, `orderId=7`. */
const field = (names: string): RegExp =>
  new RegExp(
    String.raw`(?:${names})\\?["']? ?[:=#] {0,20}(?:\\?"([^"\n]{0,${MAX_VALUE}}?)\\?"|'?([${LETTER}+/.:=@~-]+))`,
    'g',
  );

const CURSOR = field('[cC]ursor|CURSOR|(?:[pP]age|[nN]ext|[cC]ontinuation)[_-]?[tT]oken');
const ID = field(
  String.raw`(?:\b|_)(?:id|Id|ID|uuid|sha|arn|uri|path|file|filename)|(?<=[a-z])(?:Id|ID|Uri|Path)|(?<=")(?:key|number)`,
);
/** Lists of ids or paths, as `toolResponse` writes them too. */
const LIST = /(?:\bids|_ids|Ids|paths|files|sources|outputs)": ?\[([^[\]{}]{1,20000})\]/g;
const URL = /\b(?:https?|s3|gs|file):\/\/(?:[^\s"'<>\\`()\]]|\([^\s"<>()]{0,200}\)){1,2000}/g;
/** Every word that has a digit, slash or dot inside. Matching whole words and filtering later keeps this linear. */
const WORD = new RegExp(
  String.raw`(?<![${LETTER}~@.:/\\-])[a-zA-Z\u00c0-\u1fff_~@:-]*[\d/\\.](?:[${LETTER}~@.:/\\-]|(?<=[/\\])[${UNSPACED}]+){0,${MAX_VALUE}}`,
  'g',
);
const SHAPES = [
  /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i,
  /^(?=.*[a-f])(?=.*\d)[\da-f]{7,64}$/,
  /^[a-zA-Z]{1,12}[_-](?=[\w-]*\d)[\w-]{2,}$/,
  new RegExp(String.raw`^(~|\.{1,2})?/[${IN_PATH}]+[/.][${LETTER}${UNSPACED}]`),
  /^[a-zA-Z]:\\/,
  new RegExp(String.raw`^[${IN_PATH}]+/[/${IN_PATH}]*\.[a-zA-Z]\w{0,7}(:\d+)*$`),
];
const MAX_WORD = 500;

/** The cursors, ids, URLs and paths in a text, each once, and those that are hardest to find again first. */
export function referencesIn(given: string): string[] {
  const text = unescaped(given);
  const values = (pattern: RegExp): string[] =>
    Array.from(text.matchAll(pattern), (match) => match[1] ?? match[2] ?? '');
  const listed = values(LIST).flatMap((list) => list.split(',').map((item) => item.trim().replace(/^"|"$/g, '')));
  const words = (text.match(WORD) ?? []).filter((word) => word.length <= MAX_WORD).map(unpunctuated);
  const found = [
    ...values(CURSOR),
    ...[...values(ID), ...listed].map(unpunctuated),
    ...(text.match(URL) ?? []).map(unpunctuated),
    ...words.filter((word) => SHAPES.some((shape) => shape.test(word))),
  ];
  return [...new Set(found)].filter((value) => value !== '' && value !== 'null' && value.length <= MAX_VALUE);
}

function unpunctuated(word: string): string {
  return word.replace(/[.,:;!?]{1,3}$/, '');
}

/** In JSON, an escape would cut a URL short or join the next word. */
function unescaped(text: string): string {
  if (!/^\s*(?:\{\s*"|\[\s*["[{])/.test(text)) return text;
  return text.replace(/\\(?:[\\/nrt]|u[\da-fA-F]{4})/g, (escaped) => JSON.parse(`"${escaped}"`));
}
