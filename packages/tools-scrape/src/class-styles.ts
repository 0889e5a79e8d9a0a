import type { Element } from 'domhandler';
import { lettersOf, walk } from './elements.js';

/** A selector that names one class, perhaps with a tag. Any other may hold only in some state or place. */
const ONE_CLASS = /^\s*[a-z\d]*\.[\w-]+\s*$/;
/** The styles that change what a text says: struck out, raised or lowered. */
const TELLING = /text-decoration[\w-]{0,5}\s*:[^;]{0,80}line-through|vertical-align\s*:\s*su(?:per|b)\b/gi;

/** Gives each element, as an inline style, the telling styles that the page's own `<style>` sets by its class. */
export function inlineClassStyles(root: Element, sheets: readonly Element[]): void {
  const css = sheets.map(lettersOf).filter((sheet) => sheet.search(TELLING) >= 0);
  const styles = new Map<string, string>();
  for (const rule of css
    .join('\n')
    .replace(/\/\*[^*]*\*\//g, '')
    .split('}')) {
    const [selectors = '', body = ''] = rule.split('{').slice(-2);
    const telling = body.match(TELLING)?.slice(-2).join(';');
    if (!telling) continue;
    for (const selector of selectors.split(',')) if (ONE_CLASS.test(selector)) styles.set(selector.trim(), telling);
  }
  if (styles.size === 0) return;
  walk(root, ({ name, attribs }) => {
    const found = attribs.class
      ?.split(/\s+/)
      .flatMap((one) => styles.get(`${name}.${one}`) ?? styles.get(`.${one}`) ?? []);
    if (found?.length) attribs.style = [...found, attribs.style ?? ''].join(';');
    return true;
  });
}
