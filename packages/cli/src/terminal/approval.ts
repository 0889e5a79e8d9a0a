import { isUtf8 } from 'node:buffer';
import type { Approval, JsonObject } from '@x/agent-base';
import type { ChangedFile } from '@x/tools-fs';
import { type CliOutput, columnsIn, painter, type Style } from './output.js';
import { neutralise, plural, reveal, rowsOf } from './text.js';

/** Gives a file's present text, which is empty if there is no file, or nothing if it cannot be shown. */
export type FileReader = (path: string) => Promise<string | undefined>;

const WRITERS = ['write_file', 'edit_file', 'append_file'];
const MAX_DIFF_LINES = 60;
const DIFF_TIMEOUT_MS = 1000;
const DIFF_STYLES: Record<string, Style> = { '+': 'green', '-': 'red', '@': 'dim' };

interface ApprovalView {
  readonly text: string;
  /** Whether a diff lost its end. Nothing else is ever cut. */
  readonly isCut: boolean;
}

/** What a call would do, for the person who decides. */
export async function viewApproval(
  { tool, args, path }: Approval,
  output: CliOutput,
  { readFile, whole }: { readFile?: FileReader; whole?: boolean } = {},
): Promise<ApprovalView> {
  const paint = painter(output);
  const bar = paint('yellow', '│');
  const rows = (line: string, style?: Style): string[] =>
    rowsOf(reveal(line), columnsIn(output) - 3).map((row) => `${bar} ${style ? paint(style, row) : row}`);
  const change = await changeOf(tool, args, readFile);
  const fields = Object.entries(change?.others ?? args).flatMap(([key, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value, null, 2);
    return `${key}: ${text.replaceAll('\n', '\n  ')}`.split('\n');
  });
  const diff = change?.diff ?? [];
  const shown = whole ? diff : diff.slice(0, MAX_DIFF_LINES);
  const hidden = diff.length - shown.length;
  const title = neutralise(`${path ?? 'The agent'} asks to run ${tool}`);
  const lines = [
    `${paint('yellow', '┌')} ${paint('bold', title)}`,
    ...fields.flatMap((line) => rows(line)),
    ...shown.flatMap((line) => rows(line, DIFF_STYLES[line.charAt(0)])),
    ...(hidden > 0 ? rows(`… and ${plural(hidden, 'more line')}`, 'yellow') : []),
  ];
  return { text: `${lines.join('\n')}\n`, isCut: hidden > 0 };
}

/** A diff of each file. */
export async function viewChanges(files: readonly ChangedFile[], output: CliOutput): Promise<string> {
  const paint = painter(output);
  const isText = (bytes: Buffer | undefined): boolean => !bytes || (isUtf8(bytes) && !bytes.includes(0));
  let text = '';
  for (const { path, before, after, problem } of files) {
    const isSameText = before && after?.equals(before);
    const notes = [!before && 'new', !after && 'deleted', isSameText && 'permissions changed', problem]
      .filter(Boolean)
      .join('; ');
    text += `${paint('bold', reveal(path))}${notes && ` (${notes})`}\n`;
    if (isSameText) continue;
    const diff =
      isText(before) && isText(after) ? await diffOf(String(before ?? ''), String(after ?? '')) : ['Not UTF-8 text.'];
    for (const line of diff) {
      const style = DIFF_STYLES[line.charAt(0)];
      text += `${style ? paint(style, reveal(line)) : reveal(line)}\n`;
    }
  }
  return text;
}

/** A change to a file, as a diff and the arguments that the diff does not show. */
async function changeOf(
  tool: string,
  args: JsonObject,
  readFile: FileReader | undefined,
): Promise<{ diff: string[]; others: JsonObject } | undefined> {
  const { content, old_text: old, new_text: fresh, ...others } = args;
  const [removed, added] = tool === 'edit_file' ? [old, fresh] : ['', content];
  if (!WRITERS.includes(tool) || typeof removed !== 'string' || typeof added !== 'string') return undefined;
  const before = typeof args.path === 'string' ? await readFile?.(args.path) : undefined;
  // The tool's own code makes the new text, so the diff is what will be written.
  const after = before === undefined ? undefined : (await import('@x/tools-fs')).previewChange(tool, args, before);
  if (before === undefined || after === undefined) {
    const replaces = tool === 'write_file' ? { replaces: 'all that the file holds now' } : {};
    return { diff: [...marked('-', removed), ...marked('+', added)], others: { ...others, ...replaces } };
  }
  const [was, is] = [lineEndsOf(before), lineEndsOf(after)];
  const ends = was && is && was !== is ? { 'line ends': `${was} → ${is}` } : {};
  return { diff: await diffOf(before, after), others: { ...others, ...ends } };
}

function lineEndsOf(text: string): string {
  return [text.includes('\r\n') && 'CRLF', /(?<!\r)\n/.test(text) && 'LF'].filter(Boolean).join(' and ');
}

function marked(mark: string, text: string): string[] {
  const lines = text === '' ? [] : text.replace(/\n$/, '').split('\n');
  return lines.map((line) => mark + line);
}

async function diffOf(before: string, after: string): Promise<string[]> {
  const { structuredPatch } = await import('diff');
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, timeout: DIFF_TIMEOUT_MS });
  if (!patch) return [...marked('+', after), ...marked('-', before)];
  // The mark for a last line with no end tells something only when the change adds or removes that end.
  const showsMark = before !== '' && before.endsWith('\n') !== after.endsWith('\n');
  return patch.hunks.flatMap(({ newStart, lines }) => [
    `@@ line ${newStart}`,
    ...lines.filter((line) => showsMark || !line.startsWith('\\')),
  ]);
}
