import { AgentError, defineTool, type Tool, toolResponse, toolResult } from '@x/agent-base';
import { z } from 'zod';
import { answer } from './failures.js';
import type { Files } from './files.js';
import { isImageName, readImage } from './image.js';
import { locate, type Root, regularFile } from './locate.js';
import type { FilePage, FileRange } from './read.js';
import { describeEntries, describeMatches, describePage } from './results.js';
import { shortString } from './schemas.js';
import { type Call, noteRead } from './tracking.js';
import { versionOf } from './version.js';

/** Results are a line of heading and then plain text, since JSON would escape every quote and line end in a file. */
export function readingTools(root: Root, files: Files, images: boolean): Tool[] {
  const annotations = { readOnly: true };
  const path = shortString().describe('Relative to the root.');
  const line = z.int().min(1).optional();
  const filter = {
    path: path.optional().describe('Relative to the root. Default: the root.'),
    glob: shortString().optional().describe('Such as *.ts (at any depth) or src/**/*.{js,css}.'),
    include_ignored: z.boolean().optional().describe('Also look at files that git ignores.'),
  };
  return [
    defineTool({
      name: 'read_file',
      description:
        'Read a text file. The first line of the result is a heading; all after it is the exact text. ' +
        'A long file comes in pages, and the heading says how to get the next one.' +
        (images ? ' It also shows you an image.' : ''),
      input: z.strictObject({
        path,
        start_line: line.describe('Counts from 1.'),
        end_line: line.describe('The last line to include.'),
        start_column: line.describe('Only to go on within a very long line.'),
      }),
      returns: z.object({
        text: z.string(),
        next: z.object({ startLine: z.int(), startColumn: z.int() }).optional().describe('Set if more pages follow.'),
      }),
      annotations,
      execute: ({ path, start_line: startLine, end_line: endLine, start_column: startColumn }, call) =>
        answer(root, async () => {
          if (images && isImageName(path)) {
            const place = await locate(root, path);
            regularFile(place);
            return toolResult([{ type: 'text', text: `read_file: ${place.path}` }, await readImage(place.real)]);
          }
          const page = await readNoted(root, files, call, path, {
            startLine,
            endLine,
            startColumn,
            signal: call.signal,
          });
          return toolResult(describePage(page), { value: page });
        }),
    }),
    defineTool({
      name: 'list_files',
      description:
        'List one directory: a directory ends in / and a link in @. With a glob, find the matching files at any depth.',
      input: z.strictObject(filter),
      annotations,
      execute: ({ path, glob, include_ignored: includeIgnored }, { signal }) =>
        answer(root, async () => {
          const found = await files.list({ path, glob, includeIgnored, signal });
          return toolResult(describeEntries(found), { value: found });
        }),
    }),
    defineTool({
      name: 'search_files',
      description: 'Search the text of files, line by line. Each match is path:line:text. Skips what git ignores.',
      input: z.strictObject({
        pattern: shortString(10_000).min(1).describe('A regular expression, without lookaround or backreferences.'),
        literal: z.boolean().optional().describe('Take the pattern as plain text.'),
        ignore_case: z.boolean().optional(),
        context_lines: z
          .int()
          .min(0)
          .max(100)
          .optional()
          .describe('Lines to show around each match, as path-line-text.'),
        files_only: z.boolean().optional().describe('Only name the files that match. Best for a common word.'),
        ...filter,
      }),
      annotations,
      execute: ({ pattern, path, glob, literal, ...args }, { signal }) =>
        answer(root, async () => {
          const { ignore_case: ignoreCase, include_ignored: includeIgnored } = args;
          const shape = { contextLines: args.context_lines, filesOnly: args.files_only };
          const found = await files.search(pattern, {
            path,
            glob,
            literal,
            ignoreCase,
            includeIgnored,
            signal,
            ...shape,
          });
          return toolResult(describeMatches(found, shape), { value: found });
        }),
    }),
    defineTool({
      name: 'stat_file',
      description: 'Get the type, size and time of last change of a file or directory.',
      input: z.strictObject({ path }),
      annotations,
      execute: ({ path }) =>
        answer(root, async () => toolResponse({ tool: 'stat_file', data: await files.stat(path) })),
    }),
  ];
}

/** Reads a page, and notes the file's version, so that a later change can tell whether the model is up to date. */
async function readNoted(root: Root, files: Files, call: Call, path: string, range: FileRange): Promise<FilePage> {
  const place = await locate(root, path);
  if (place.stats && !place.stats.isFile()) return files.read(path, range);
  // Taken first: if the file changes during the read, the version is the older one, and a write is refused.
  const version = await versionOf(place);
  try {
    const page = await files.read(path, range);
    noteRead(call, place, version);
    return page;
  } catch (error) {
    // That a file is missing or binary is all there is to know of it.
    if (error instanceof AgentError && ['not_found', 'binary_file'].includes(error.code))
      noteRead(call, place, version);
    throw error;
  }
}
