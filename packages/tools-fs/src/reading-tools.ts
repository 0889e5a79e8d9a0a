import { defineTool, type Tool, type ToolResult, toolResponse, toolResult } from '@x/agent-base';
import { z } from 'zod';
import type { FileResults, Files } from './files.js';
import type { FilePage } from './read.js';

const MARKS = { file: '', directory: '/', link: '@', other: '' };

/** Results are a line of heading and then plain text, since JSON would escape every quote and line end in a file. */
export function readingTools(files: Files): Tool[] {
  const annotations = { readOnly: true };
  const path = z.string().max(4096).describe('Relative to the root.');
  const line = z.int().min(1).optional();
  const filter = {
    path: path.optional().describe('Relative to the root. Default: the root.'),
    glob: z.string().max(4096).optional().describe('Such as *.ts (at any depth) or src/**/*.{js,css}.'),
    include_ignored: z.boolean().optional().describe('Also look at files that git ignores.'),
  };
  return [
    defineTool({
      name: 'read_file',
      description:
        'Read a text file. The first line of the result is a heading; all after it is the exact text. ' +
        'A long file comes in pages, and the heading says how to get the next one.',
      input: z.strictObject({
        path,
        start_line: line.describe('Counts from 1.'),
        end_line: line.describe('The last line to include.'),
        start_column: line.describe('Only to go on within a very long line.'),
      }),
      annotations,
      async execute({ path, start_line: startLine, end_line: endLine, start_column: startColumn }, { signal }) {
        const page = await files.read(path, { startLine, endLine, startColumn, signal });
        return toolResult(`${heading(page)}\n${page.text}`, { value: page });
      },
    }),
    defineTool({
      name: 'list_files',
      description:
        'List one directory: a directory ends in / and a link in @. With a glob, find the matching files at any depth.',
      input: z.strictObject(filter),
      annotations,
      async execute({ path, glob, include_ignored: includeIgnored }, { signal }) {
        const found = await files.list({ path, glob, includeIgnored, signal });
        return listing('list_files', 'entries', found, (entry) => entry.path + MARKS[entry.type]);
      },
    }),
    defineTool({
      name: 'search_files',
      description: 'Search the text of files, line by line. Each match is path:line:text. Binary files are skipped.',
      input: z.strictObject({
        pattern: z.string().min(1).max(10_000).describe('A regular expression, without lookaround or backreferences.'),
        literal: z.boolean().optional().describe('Take the pattern as plain text.'),
        ignore_case: z.boolean().optional(),
        ...filter,
      }),
      annotations,
      async execute({ pattern, ignore_case: ignoreCase, include_ignored: includeIgnored, ...rest }, { signal }) {
        const found = await files.search(pattern, { ...rest, ignoreCase, includeIgnored, signal });
        return listing('search_files', 'matches', found, ({ path, line, text }) => `${path}:${line}:${text}`);
      },
    }),
    defineTool({
      name: 'stat_file',
      description: 'Get the type, size and time of last change of a file or directory.',
      input: z.strictObject({ path }),
      annotations,
      execute: async ({ path }) => toolResponse({ tool: 'stat_file', data: await files.stat(path) }),
    }),
  ];
}

function heading({ path, text, startLine, endLine, bytes, next }: FilePage): string {
  const name = `read_file ${JSON.stringify(path)}`;
  if (text === '') return `${name}: the file is empty.`;
  const column = next && next.startColumn > 1 ? ` and start_column ${next.startColumn}` : '';
  const extent = next ? `(${bytes} bytes in all). Go on with start_line ${next.startLine}${column}` : `of ${endLine}`;
  const damage = text.includes('\ufffd') ? ' \ufffd may stand for bytes that are not UTF-8: edit around them.' : '';
  return `${name}: lines ${startLine}-${endLine} ${extent}.${damage}`;
}

function listing<Item>(tool: string, noun: string, found: FileResults<Item>, show: (item: Item) => string): ToolResult {
  const count = `${found.items.length} ${noun}`;
  const summary = found.truncated ? `the first ${count}. There are more: narrow the path or the glob` : count;
  return toolResult([`${tool}: ${summary}.`, ...found.items.map(show)].join('\n'), { value: found });
}
