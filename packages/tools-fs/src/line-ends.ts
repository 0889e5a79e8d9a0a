const ANY_LINE_END = /\r\n?|\n/g;

/** The line end that most lines of a text have. A lone CR counts only in a text with no LF. */
export function usualLineEnd(text: string): string | undefined {
  if (!text.includes('\n')) return text.includes('\r') ? '\r' : undefined;
  if (!text.includes('\r\n')) return '\n';
  let crlfLead = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1))
    crlfLead += text[at - 1] === '\r' ? 1 : -1;
  return crlfLead > 0 ? '\r\n' : '\n';
}

/** Gives every line this end. Without one, the text stays as it is. */
export function withLineEnd(text: string, end: string | undefined): string {
  if (end === undefined || (end === '\n' && !text.includes('\r'))) return text;
  return text.replace(/\r?\n/g, end);
}

/** Whether two texts differ in nothing but their line ends. */
export function sameLines(one: string, other: string): boolean {
  return one.replace(ANY_LINE_END, '\n') === other.replace(ANY_LINE_END, '\n');
}

/** Gives a file's new text the line ends of its old one. Where those are mixed, a line that stays keeps its own. */
export function keepLineEnds(before: string, after: string): string {
  if (!before.includes('\r\n') || !/(?<!\r)\n/.test(before)) return withLineEnd(after, usualLineEnd(before));
  const usual = usualLineEnd(before) ?? '\n';
  const [old, fresh] = [before.split('\n'), after.split(/\r?\n/)];
  // What follows the last line end has none of its own.
  old.pop();
  const rest = fresh.pop();
  const textOf = (line: string): string => (line.endsWith('\r') ? line.slice(0, -1) : line);
  // Equal lines are paired in order, so the unchanged tail is set aside first: a new blank line must not shift its ends.
  const tail: string[] = [];
  while (old.length > 0 && textOf(old.at(-1) ?? '') === fresh.at(-1)) {
    tail.push(`${old.pop()}\n`);
    fresh.pop();
  }
  const stored = new Map<string, string[]>();
  for (const line of old.toReversed()) {
    const twins = stored.get(textOf(line));
    if (twins) twins.push(`${line}\n`);
    else stored.set(textOf(line), [`${line}\n`]);
  }
  // A changed line ends as the one that it replaces did.
  const endAt = (index: number): string => (index >= old.length ? usual : old[index]?.endsWith('\r') ? '\r\n' : '\n');
  const head = fresh.map((line, index) => stored.get(line)?.pop() ?? line + endAt(index));
  return head.join('') + tail.reverse().join('') + rest;
}
