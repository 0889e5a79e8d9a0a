import type { ScalarEvent } from 'js-yaml';
import type { Warn } from '../skill.js';
import { yaml } from './js-yaml.js';

/** A `#` with no space after it, as in `issue #123` or `#general`, up to any real comment. */
const HASH = /(?<=\S)[ \t]+(#[^\s#].*?)(?:[ \t]#[ \t].*)?$/gm;

/**
 * YAML ends unquoted text at ` #`, which would cut a step such as `Close issue #123 after the tests`.
 * This quotes such text. Where the rest may as well be a comment, as in `tool: scale #todo`, it only warns.
 */
export function quoteHashes(source: string, warn: Warn): string {
  if (!/[ \t]#\S/.test(source)) return source;
  const { EVENT_ID, SCALAR_STYLE, getScalarValue, parseEvents } = yaml();
  const scalars = parseEvents(source, {}).filter(
    (event): event is ScalarEvent => event.type === EVENT_ID.SCALAR && event.valueStart >= 0,
  );
  let quoted = '';
  let copied = 0;
  // Between scalars there is only punctuation and comments, so a `#` in quotes or in a block is never seen.
  for (const [index, scalar] of scalars.entries()) {
    const from = scalar.valueEnd - 1;
    const gap = source.slice(from, scalars[index + 1]?.valueStart);
    for (const { 0: whole, 1: rest = '', index: at } of gap.matchAll(HASH)) {
      const endsText = at === 1 && scalar.style === SCALAR_STYLE.PLAIN;
      const text = endsText ? getScalarValue(source, scalar) : '';
      if (/\s/.test(text) || (/\p{L}/u.test(text) && /^#\d/.test(rest))) {
        quoted += source.slice(copied, scalar.valueStart) + JSON.stringify(`${text} ${rest.trimEnd()}`);
        copied = from + at + whole.length;
        warn('hash-kept', `YAML would end "${text}" at " #". The rest was kept as text; put it in quotes.`);
      } else if (endsText || /^(.?:|[ \t]*-)$/.test(gap.slice(gap.lastIndexOf('\n', at) + 1, at))) {
        warn(
          'hash-cut',
          `"${rest}" was read as a comment. If it is text, put it in quotes. If not, put a space after "#".`,
        );
      }
    }
  }
  return quoted + source.slice(copied);
}
