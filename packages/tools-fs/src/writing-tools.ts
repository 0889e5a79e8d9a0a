import { defineTool, type Tool, type ToolResult, toolResponse } from '@x/agent-base';
import { z } from 'zod';
import type { Files } from './files.js';
import type { FileChange } from './write.js';

export function writingTools(files: Files, needsApproval: boolean): Tool[] {
  // Serial, so that a reply which writes a file and then reads or runs it gets what it expects.
  const common = { needsApproval, serial: true };
  const path = z.string().max(4096).describe('Relative to the root.');
  return [
    defineTool({
      ...common,
      name: 'write_file',
      description:
        'Create a text file, or replace all of one. Makes missing directories. To change a part, use edit_file.',
      input: z.strictObject({ path, content: z.string() }),
      // Not idempotent: a rerun after a crash would undo whatever was written since.
      annotations: { destructive: true },
      execute: async ({ path, content }) => changed('write_file', await files.write(path, content)),
    }),
    defineTool({
      ...common,
      name: 'edit_file',
      description: 'Replace one piece of text in a file. Nothing else in the file changes.',
      input: z.strictObject({
        path,
        old_text: z.string().describe('Copied exactly from the file, with enough around it to occur only once.'),
        new_text: z.string(),
      }),
      annotations: { destructive: true },
      execute: async ({ path, old_text, new_text }) => changed('edit_file', await files.edit(path, old_text, new_text)),
    }),
    defineTool({
      ...common,
      name: 'append_file',
      description: 'Add text to the end of a file, which is created if it is missing. No line break is added.',
      input: z.strictObject({ path, content: z.string() }),
      annotations: { destructive: false },
      execute: async ({ path, content }) => changed('append_file', await files.append(path, content)),
    }),
    defineTool({
      ...common,
      name: 'move_file',
      description: 'Move or rename a file or directory. It never overwrites.',
      input: z.strictObject({ from: path, to: path.describe('The full new path, which must not exist.') }),
      annotations: { destructive: true },
      execute: async ({ from, to }) => toolResponse({ tool: 'move_file', outputs: [await files.move(from, to)] }),
    }),
    defineTool({
      ...common,
      name: 'delete_file',
      description: 'Delete a file, link or directory for good.',
      input: z.strictObject({
        path,
        recursive: z.boolean().optional().describe('Needed for a directory that is not empty.'),
      }),
      annotations: { destructive: true },
      execute: async ({ path, recursive }) =>
        toolResponse({ tool: 'delete_file', data: { deleted: await files.delete(path, { recursive }) } }),
    }),
    defineTool({
      ...common,
      name: 'make_directory',
      description: 'Create a directory, with any missing parents. One that exists is left as it is.',
      input: z.strictObject({ path }),
      annotations: { destructive: false, idempotent: true },
      execute: async ({ path }) => toolResponse({ tool: 'make_directory', outputs: [await files.mkdir(path)] }),
    }),
  ];
}

function changed(tool: string, { path, bytes, created }: FileChange): ToolResult {
  return toolResponse({ tool, status: created ? 'created' : 'changed', outputs: [path], data: { bytes } });
}
