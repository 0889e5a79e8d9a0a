import type { FileResults } from './files.js';
import type { FileOmission, OmissionReason } from './omissions.js';
import type { FilePage } from './read.js';
import type { FileMatch, FileSearch } from './search.js';
import type { FileEntry } from './tree.js';

const MARKS = { file: '', directory: '/', link: '@', other: '' };
const REASONS: Record<OmissionReason, string> = {
  hidden: 'Hidden (they exist, but are off limits)',
  ignored: 'Left out as git ignores them (see include_ignored)',
  extension: 'Left out for their extensions',
  link: 'Links not followed (give one as the path)',
  unreadable: 'Could not be read',
  binary: 'Binary files that match',
  encoding: 'Not UTF-8, so searched as Windows-1252 (text in another encoding may be missed)',
  utf16: 'Not searched as text, since they look like UTF-16 with no byte-order mark (convert them, as with iconv)',
};
/** Nearly every project has these, so a search that found something need not repeat them. */
const ROUTINE: readonly OmissionReason[] = ['ignored', 'link', 'extension'];
const MAX_NAME_CHARS = 400;
const DAMAGE = ' \ufffd may stand for bytes that are not UTF-8';

/** A page of a file, under a heading that says how to go on. */
export function describePage({ path, text, startLine, endLine, bytes, next }: FilePage): string {
  const name = `read_file ${JSON.stringify(path)}`;
  if (text === '') return `${name}: the file is empty.\n`;
  const column = next && next.startColumn > 1 ? ` and start_column ${next.startColumn}` : '';
  const extent = next ? `(${bytes} bytes in all). Go on with start_line ${next.startLine}${column}` : `of ${endLine}`;
  const damage = text.includes('\ufffd') ? `${DAMAGE}: edit around them.` : '';
  return `${name}: lines ${startLine}-${endLine} ${extent}.${damage}\n${text}`;
}

/** A listing, under a heading that names what it leaves out. */
export function describeEntries({ items, truncated, omitted }: FileResults<FileEntry>): string {
  const heading = `list_files: ${summary(counted(items.length, 'entry', 'entries'), truncated, 'narrow the path or the glob')}`;
  return withLines(
    heading + describeOmitted(omitted),
    items.map(({ path, type }) => path + MARKS[type]),
  );
}

/** Matches as grep prints them, under a heading that names what was not searched. */
export function describeMatches(found: FileResults<FileMatch>, { filesOnly }: FileSearch): string {
  const { items, truncated, omitted, searched } = found;
  const { length } = items.filter(({ isContext }) => !isContext);
  const count = filesOnly ? counted(length, 'file', 'files') : counted(length, 'match', 'matches');
  const advice = `narrow the path or the glob${filesOnly ? '' : ', or set files_only'}`;
  const extent = searched === 0 ? ' No file was searched: check the path and the glob.' : '';
  const told = items.length > 0 ? omitted.filter(({ reason }) => !ROUTINE.includes(reason)) : omitted;
  const lines = items.map(({ path, line, text, isContext }) =>
    filesOnly ? path : [path, line, text].join(isContext ? '-' : ':'),
  );
  return withLines(`search_files: ${summary(count, truncated, advice)}${extent}${describeOmitted(told)}`, lines);
}

function counted(count: number, one: string, many: string): string {
  return `${count} ${count === 1 ? one : many}`;
}

function summary(count: string, truncated: boolean, advice: string): string {
  return truncated ? `the first ${count}. There are more: ${advice}.` : `${count}.`;
}

function withLines(heading: string, lines: readonly string[]): string {
  const damage = lines.some((line) => line.includes('\ufffd')) ? `${DAMAGE}.` : '';
  // A line break in a name must not pose as another entry.
  return [heading + damage, ...lines].map((line) => line.replaceAll('\n', '\\n')).join('\n');
}

function describeOmitted(omitted: readonly FileOmission[]): string {
  return omitted
    .map(({ reason, count, paths }) => {
      let chars = 0;
      const named = paths.filter((path, index) => {
        chars += path.length;
        return index === 0 || chars <= MAX_NAME_CHARS;
      });
      const more = count > named.length ? ` and ${count - named.length} more` : '';
      return ` ${REASONS[reason]}: ${named.join(', ')}${more}.`;
    })
    .join('');
}
