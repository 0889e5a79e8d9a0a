import { type Element, isText } from 'domhandler';
import { hasText, isHidden, isUnseen, lettersOf, walk } from './elements.js';

/** A page with less text than this, and a script file, is most likely the shell of an application. */
const LEAST_TEXT = 200;
const MOUNT_POINT = /^(root|app|app-root|application|main|content|__next|__nuxt|___gatsby|svelte)$/;
const WAITING = /^\s*(loading(\s\w+){0,2}(\.{3}|…)|loading|please wait\W{0,3})\s*$/i;
const ASKS_FOR_SCRIPTS =
  /\b(enable|activate|requires?|needs?|turn on|without)\b.{0,30}javascript|javascript.{0,30}(required|enabled|disabled)/is;

/** Says what a page holds that is not read. Selectors read hidden text, so only Markdown `skipsHidden`. */
export function notesOn(root: Element, skipsHidden: boolean): string[] {
  const found = { script: false, scriptFile: false, gap: false, hidden: 0, chars: 0 };
  walk(root, (node) => {
    const { name, attribs, children } = node;
    if (name === 'script' && /^$|module|javascript/i.test(attribs.type ?? '')) {
      found.script = true;
      found.scriptFile ||= attribs.src !== undefined;
    }
    // React's placeholder for content that never came.
    if (name === 'template') found.gap ||= /[BP]:[\da-f]+$/.test(attribs.id ?? '') || 'data-dgst' in attribs;
    if (isUnseen(node)) return name === 'head';
    if (name === 'title') return false;
    if (isHidden(node)) {
      if (hasText(node)) found.hidden++;
      return false;
    }
    if (name === 'noscript') found.gap ||= ASKS_FOR_SCRIPTS.test(lettersOf(node));
    if (MOUNT_POINT.test(name) || (name === 'div' && MOUNT_POINT.test(attribs.id ?? ''))) found.gap ||= !hasText(node);
    for (const child of children)
      if (isText(child) && found.chars < LEAST_TEXT) found.chars += child.data.trim().length;
    const [only] = children;
    if (children.length === 1 && only && isText(only) && /^(p|div|td)$/.test(name))
      found.gap ||= WAITING.test(only.data);
    found.gap ||= attribs['aria-busy'] === 'true';
    return true;
  });
  const { script, scriptFile, gap, hidden, chars } = found;
  const notes: string[] = [];
  if (script && (gap || chars < (scriptFile ? LEAST_TEXT : 1))) {
    notes.push('The page seems to need scripts, which are not run, so content may be missing.');
  }
  if (skipsHidden && hidden > 0) notes.push('Text in hidden elements is left out. The selector [hidden] reads it.');
  return notes;
}
