export type Range = readonly [start: number, end: number];

const NAME = `(?:${[
  'pass(?:word|wd|phrase)s?(?:[_-]?confirm(?:ation)?)?',
  'secrets?(?:_?string|_key_base)?',
  '(?:api|access|account|auth|encryption|license|master|private|secret|signing|subscription)[ _-]?keys?',
  'token|authorization|cookies?|credentials?',
  // Bare, these are ordinary words, and PWD is a directory.
  `(?<=^|[_"'])(?:pass|auth)|(?<=[_;])pwd`,
].join('|')})`;
/** In capitals only, since `sort_key` is no secret and `STRIPE_KEY` is. */
const VARIABLE = '[A-Z0-9]_KEY';
const SECRET_NAMES = [new RegExp(`${NAME}$`, 'i'), new RegExp(`${VARIABLE}$`)];

const QUOTE = String.raw`\\?["']`;
const ASSIGN = String.raw`(?:${QUOTE}\]?|\*\*)?[ \t]{0,40}(?:: ?str(?:ing)? ?=|:=|=>|:\*\*|[:=])[ \t]{0,40}`;
const QUOTED = String.raw`\\"(?:[^\\\n]|\\[^"])*|"(?:[^"\\\n]|\\.)*|'[^'\n]*`;
/** It ends at a space, a closing quote, an escaped line break, or the next parameter of a URL. */
const WORD = String.raw`(?:[^\s"'&\\]|["'](?=\w)|&(?![\s&]|[\w.-]{1,40}=)|\\(?![nr"]))+`;
const VALUE = `${QUOTED}|(?:(?:bearer|basic|token|api-?key|bot) +)?${WORD}`;

/** What comes before a secret value. */
const LEADS = [
  new RegExp(String.raw`${NAME}(?:${ASSIGN}|(?:${QUOTE})?[,\s]{1,40}(?:${QUOTE})?value${ASSIGN})`, 'gi'),
  new RegExp(`${VARIABLE}${ASSIGN}|--[a-z-]{0,20}${NAME} +`, 'g'),
];
const VALUE_AT = new RegExp(VALUE, 'iy');
/** A line of YAML, of an INI file or of headers, perhaps numbered, whose value can have spaces. */
const SETTING = /(?<=^[ \t\d|>*-]{0,40}[\w.-]{1,60}(?::|[ \t]{1,40}=)[ \t]{1,40})[^"'\\\s][^\r\n]*/my;
const BLOCK = /[|>][+-]?\r?\n([ \t]+).*(?:\r?\n\1.*)*/y;
const NESTED = /[[{]\s*(?:\\?["']|[[{])/y;
/** The last lines of a private key, as `tail` or a cut output shows them. */
const KEY_TAIL = /(?=-----END [A-Z ]{0,20}PRIVATE KEY)(?<=([A-Za-z\d+/=\r\n]+))/g;

// Where a pattern has a group, that group ends the match and is the only part hidden.
const SHAPES = [
  /\b(?:sk-|[sr]k_(?:live|test)_|gh[opsur]_|github_pat_|glpat-|xox[abeprs]-|xai-|gsk_|hf_|npm_|whsec_|AIza|A[KS]IA)[\w-]{16,}/g,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w.-]{8,}|-----BEGIN [A-Z ]{0,20}PRIVATE KEY[\s\S]*?(?:-----END [A-Z ]+-----|$)/g,
  /:\/\/[^\s:/@]*:([^\s/]+)(?=@)|:\/\/([\w-]{20,})(?=@)/g,
  /(?:Bearer |[?&](?:key|sig|(?:X-\w{3,4}-S|s)ignature)=)([\w.~+/=%-]{12,})|\s(?:-u|--user) +["']?[^\s:]+:([^\s"']+)/g,
  /:\/\/(?:hooks\.slack\.com\/services|discord\.com\/api\/webhooks)\/([\w/-]+)|\bmysql\w{0,5} (?:[^\n]{0,200}? )?-p(\S+)/g,
  new RegExp(String.raw`cookie: ([^\n"'\\]+)|${NAME}>([^<>\n]+)(?=</)`, 'gi'),
];
/**
 * Every secret that is found holds or follows one of these, and most text holds none. Each begins at a rare character
 * and looks back from there, which is several times faster than trying the shapes.
 */
const HINTS = [
  new RegExp(
    String.raw`[-_:=>](?<=(?:sk|pat|xox.|xai|-)-|\s-(?=[up])|(?:k|gh.|github|hf|npm|whsec)_|:(?=//)|(?:${NAME}|key|sig|signature|value)[\\"'\]*]{0,3}[ \t]{0,40}[:=>])`,
    'i',
  ),
  /AIza|A[KS]IA|eyJ|Bearer /,
];

/** Whether a field, header, flag or variable of this name holds a secret. */
export function isSecretName(name: string): boolean {
  return SECRET_NAMES.some((pattern) => pattern.test(name));
}

/** Where a text has secrets that their name or shape gives away. */
export function findSecrets(text: string): Range[] {
  const ranges: Range[] = [];
  if (!HINTS.some((hint) => hint.test(text))) return ranges;
  const add = (secret: string, end: number): void => {
    const { length } = secret.replace(/^\\?["']/, '');
    if (length > 0) ranges.push([end - length, end]);
  };
  for (const shape of SHAPES) {
    for (let match = shape.exec(text); match; match = shape.exec(text)) {
      add(match[1] ?? match[2] ?? match[0], shape.lastIndex);
    }
  }
  for (const { index, 1: body = '' } of text.matchAll(KEY_TAIL)) add(body, index);
  for (const lead of LEADS) {
    while (lead.test(text)) {
      const value = valueAt(text, lead.lastIndex);
      lead.lastIndex += value.length;
      add(value, lead.lastIndex);
    }
  }
  return ranges;
}

function valueAt(text: string, start: number): string {
  const match = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = start;
    return pattern.exec(text)?.[0];
  };
  return match(NESTED) ? bracketed(text, start) : (match(BLOCK) ?? match(SETTING) ?? match(VALUE_AT) ?? '');
}

/** A list or object, up to its closing bracket or the end of the text. */
function bracketed(text: string, start: number): string {
  const rest = text.slice(start);
  let depth = 0;
  for (const { 0: token, index } of rest.matchAll(/\\.|"(?:[^"\\\n]|\\.)*"?|[[\]{}]/g)) {
    if (token === '[' || token === '{') depth++;
    else if ((token === ']' || token === '}') && --depth === 0) return rest.slice(0, index + 1);
  }
  return rest;
}
