import type { Approval, JsonObject } from '@x/agent-base';
import { type CliOutput, columnsIn, painter, type Style } from './output.js';
import { neutralise, plural, rowsOf } from './text.js';

/** Gives a file's present text, which is empty if there is no file, or nothing if it cannot be shown. */
export type FileReader = (path: string) => Promise<string | undefined>;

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
  const diff = change ? await diffOf(change.before, change.after) : [];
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

/** What is approved must be what is seen, so characters that take no room are spelled out. */
function reveal(line: string): string {
  return neutralise(line.replace(/\p{Cf}/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`));
}

async function changeOf(
  tool: string,
  args: JsonObject,
  readFile: FileReader | undefined,
): Promise<{ before: string; after: string; others: JsonObject } | undefined> {
  const present = async (): Promise<string | undefined> =>
    typeof args.path === 'string' ? (await readFile?.(args.path))?.replaceAll('\r\n', '\n') : undefined;
  if (tool === 'edit_file') {
    const { old_text: old, new_text: fresh, ...others } = args;
    if (typeof old !== 'string' || typeof fresh !== 'string') return undefined;
    const parts = (await present())?.split(old);
    if (parts?.length !== 2) return { before: `${old}\n`, after: `${fresh}\n`, others };
    return { before: parts.join(old), after: parts.join(fresh), others };
  }
  const { content, ...others } = args;
  if ((tool !== 'write_file' && tool !== 'append_file') || typeof content !== 'string') return undefined;
  const before = await present();
  if (tool === 'append_file') return { before: before ?? '', after: (before ?? '') + content, others };
  if (before !== undefined) return { before, after: content, others };
  return { before: '', after: content, others: { ...others, replaces: 'all that the file holds now' } };
}

async function diffOf(before: string, after: string): Promise<string[]> {
  const { structuredPatch } = await import('diff');
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, timeout: DIFF_TIMEOUT_MS });
  const marked = (mark: string, text: string): string[] => text.split('\n').map((line) => mark + line);
  if (!patch) return [...marked('+', after), ...marked('-', before)];
  return patch.hunks.flatMap(({ newStart, lines }) => [
    `@@ line ${newStart}`,
    ...lines.filter((line) => !line.startsWith('\\')),
  ]);
}
