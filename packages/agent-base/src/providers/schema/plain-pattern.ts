import { unicodePattern } from '../../schema/dialects.js';

const CLASSES: Record<string, string> = { '\\d': '0-9', '\\w': 'A-Za-z0-9_' };
const ESCAPE = /\\(?:x[\da-f]{2}|u[\da-f]{4}|.)/gi;
const TOKEN = /\\(?:x[\da-f]{2}|u[\da-f]{4}|.)|\[(?:\\.|[^\]\\])*\]|\(\?[^:]|\{[\d,]+\}|[$^]/gi;
const CHARACTER = /^\\([ntr\\]|x..|u....)$/;
const MAX_COUNT = 1000;

/**
 * A pattern in the syntax that every server's grammar has, if it can be written so. There is no lookaround, boundary or
 * backreference. llama.cpp also wants both anchors, and runs with no grammar at all if one tool has an escape such as `\d`.
 */
export function plainPattern(given: unknown): string | undefined {
  if (typeof given !== 'string') return undefined;
  const body = /^\^(.*)\$$/.exec(unicodePattern(given) ?? '')?.[1];
  let isPlain = body !== undefined;
  const refuse = (): string => {
    isPlain = false;
    return '';
  };
  const inClass = (sign: string): string => {
    if (CHARACTER.test(sign)) return sign;
    return CLASSES[sign] ?? (/\w/.test(sign) ? refuse() : `\\x${sign.charCodeAt(1).toString(16)}`);
  };
  const plain = body?.replace(TOKEN, (token) => {
    if (token[0] === '[') return token.replace(ESCAPE, inClass);
    if (token[0] === '{') return token.match(/\d+/g)?.some((count) => Number(count) > MAX_COUNT) ? refuse() : token;
    if (token in CLASSES) return `[${CLASSES[token]}]`;
    if (token === '\\/') return '/';
    return CHARACTER.test(token) || /^\\\W$/.test(token) ? token : refuse();
  });
  // A last `$` that was escaped is no anchor.
  return isPlain && unicodePattern(`${plain}`) === plain ? `^${plain}$` : undefined;
}
