/** The value of a field whose name marks it, in JSON, YAML, a header or a query: `"next_cursor": "…"`, `orderId=7`. */
const field = (names: string): RegExp =>
  new RegExp(String.raw`(?:${names})\\?["']? ?[:=#] ?(?:\\?"([^"\\\n]{1,500})\\?"|'?([\w+/.:=@~-]{1,500}))`, 'g');

const CURSOR = field('[cC]ursor|CURSOR|(?:[pP]age|[nN]ext|[cC]ontinuation)[_-]?[tT]oken');
const ID = field(String.raw`(?:\b|_)(?:id|Id|ID|uuid|sha|arn|uri|path|file|filename)|(?<=[a-z])(?:Id|ID|Uri|Path)`);
/** Lists of ids or paths, as `toolResponse` writes them too. */
const LIST = /(?:\bids|_ids|Ids|paths|files|sources|outputs)": ?\[([^[\]{}]{1,20000})\]/g;
const URL = /\b(?:https?|s3|gs|file):\/\/[^\s"'<>\\`)\]]{1,2000}/g;
/** Every word that has a digit, slash or dot inside. It is matched whole and judged after, which keeps this linear. */
const WORD = /(?<![\w~@.:/\\-])[a-zA-Z_~@:-]*[\d/\\.][\w~@.:/\\-]*/g;
const SHAPES = [
  /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i,
  /^(?=.*[a-f])(?=.*\d)[\da-f]{7,64}$/,
  /^[a-zA-Z]{1,12}[_-](?=[\w-]*\d)[\w-]{2,}$/,
  /^(~|\.{1,2})?\/[\w.@-]+[/.]\w/,
  /^[a-zA-Z]:\\/,
  /^[\w.@-]+\/[\w.@/-]*\.[a-zA-Z]\w{0,7}(:\d+)*$/,
];
const MAX_WORD = 500;

/** The cursors, ids, URLs and paths in a text, each once, and those that are hardest to find again first. */
export function referencesIn(text: string): string[] {
  const values = (pattern: RegExp): string[] =>
    Array.from(text.matchAll(pattern), (match) => match[1] ?? match[2] ?? '');
  const listed = values(LIST).flatMap((list) => list.split(',').map((item) => item.trim().replace(/^"|"$/g, '')));
  // In JSON, the letter of an escaped line break would join the next word.
  const plain = /^\s*[[{]/.test(text) ? text.replace(/\\([\\nrt])/g, (_, what) => (what === '\\' ? what : ' ')) : text;
  const words = (plain.match(WORD) ?? []).filter((word) => word.length <= MAX_WORD).map(unpunctuated);
  const found = [
    ...values(CURSOR),
    ...[...values(ID), ...listed].map((value) => (value.length > MAX_WORD ? '' : unpunctuated(value))),
    ...(text.match(URL) ?? []).map(unpunctuated),
    ...words.filter((word) => SHAPES.some((shape) => shape.test(word))),
  ];
  return [...new Set(found)].filter((value) => value !== '' && value !== 'null');
}

function unpunctuated(word: string): string {
  return word.replace(/[.,:;!?]{1,3}$/, '');
}
