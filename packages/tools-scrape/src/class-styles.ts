import type { Element } from 'domhandler';
import { lettersOf, walk } from './elements.js';

/** A selector that names one class, perhaps with a tag. Any other may hold only in some state or place. */
const ONE_CLASS = /^\s*[a-z\d]*\.[\w-]+\s*$/;
const STRIKES = /text-decoration[\w-]{0,5}\s*:[^;]{0,80}line-through/i;

/** Gives an inline style to each element that a rule in the page's own `<style>` strikes out by its class. */
export function markStruck(root: Element, sheets: readonly Element[]): void {
  const css = sheets.map(lettersOf).filter((sheet) => sheet.includes('line-through'));
  const struck = new Set<string>();
  for (const rule of css
    .join('\n')
    .replace(/\/\*[^*]*\*\//g, '')
    .split('}')) {
    const [selectors = '', body = ''] = rule.split('{').slice(-2);
    for (const selector of STRIKES.test(body) ? selectors.split(',') : []) {
      if (ONE_CLASS.test(selector)) struck.add(selector.trim());
    }
  }
  if (struck.size === 0) return;
  walk(root, ({ name, attribs }) => {
    const isStruck = attribs.class?.split(/\s+/).some((one) => struck.has(`.${one}`) || struck.has(`${name}.${one}`));
    if (isStruck) attribs.style = `text-decoration: line-through; ${attribs.style ?? ''}`;
    return true;
  });
}
