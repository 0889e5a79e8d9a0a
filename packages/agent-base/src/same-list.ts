/** Whether two lists hold the very same items, in the same order. */
export function isSameList<T>(a: readonly T[], b: readonly T[]): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at === a.length && at === b.length;
}
