import type { TextIndex } from './text-index.js';

const PROBE = 3;
const MAX_FORMS = 16;
/** The share of the shorter word that a common beginning must cover. */
const STEM_SHARE = 0.7;

/**
 * The terms of an index that may be another form of a term: with another ending, with something joined to either end,
 * or, if the index lacks the term itself, with a typing error. This stands in for a stemmer in every language.
 */
export function formsOf(term: string, index: TextIndex): string[] {
  // Numbers and codes that differ a little name other things.
  if (term.length < PROBE || /\d/.test(term)) return [];
  const maySlip = term.length > 4 && index.count(term) === 0;
  // Outside the Latin alphabet, fewer letters make a root.
  const least = /[^\0-\u024f]/.test(term) ? 3 : 4;
  const forms = new Set<string>();
  for (const form of [...index.termsWith(`\n${term.slice(0, PROBE)}`), ...index.termsWith(`${term.slice(-PROBE)}\n`)]) {
    if (form === term) continue;
    const shorter = Math.min(term.length, form.length);
    const difference = Math.abs(term.length - form.length);
    const start = commonStart(term, form);
    const hasStem = start >= least && start >= shorter * STEM_SHARE;
    const isJoined = (form.endsWith(term) || term.endsWith(form)) && (shorter > 4 || (least === 3 && difference <= 3));
    if (hasStem || isJoined || (maySlip && difference <= 1 && isOneSlipFrom(term, form, start))) forms.add(form);
  }
  const distance = (form: string) => Math.abs(form.length - term.length);
  return [...forms].sort((a, b) => distance(a) - distance(b) || (a < b ? -1 : 1)).slice(0, MAX_FORMS);
}

function commonStart(a: string, b: string): number {
  let start = 0;
  while (start < a.length && a[start] === b[start]) start++;
  return start;
}

/** Whether, at `start`, one letter was added, dropped or changed, or two were swapped. */
function isOneSlipFrom(a: string, b: string, start: number): boolean {
  let end = 0;
  while (start + end < Math.min(a.length, b.length) && a.at(-1 - end) === b.at(-1 - end)) end++;
  const differing = Math.max(a.length, b.length) - start - end;
  return differing <= 1 || (differing === 2 && a[start] === b[start + 1] && a[start + 1] === b[start]);
}
