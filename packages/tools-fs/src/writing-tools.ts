import { defineTool, type Tool, type ToolResult, toolResponse } from '@x/agent-base';
import { z } from 'zod';
import { type Change, perform, queued } from './change.js';
import { answer, attempt } from './failures.js';
import type { Root } from './locate.js';
import { shortString } from './schemas.js';
import { type Call, checkChange, tracked } from './tracking.js';
import { locateDirectory, makeDirectory, move, remove } from './tree.js';
import { append, edit, type FileChange, write } from './write.js';

/** A tool that changes one file or directory. One that is not `destructive` only adds to it. */
interface ChangeTool<Input extends z.ZodObject, Result> {
  readonly name: string;
  readonly description: string;
  readonly input: Input;
  readonly destructive: boolean;
  change(args: z.output<Input>): Change<Result>;
  respond(tool: string, result: Result): ToolResult;
}

export function writingTools(root: Root, needsApproval: boolean): Tool[] {
  // Serial, so that a reply which writes a file and then reads or runs it gets what it expects.
  const common = { needsApproval, serial: true };
  const path = shortString().describe('Relative to the root.');

  function changeTool<Input extends z.ZodObject, Result>(tool: ChangeTool<Input, Result>): Tool {
    const { name, description, input, destructive, change, respond } = tool;
    return {
      ...common,
      name,
      description,
      input,
      // Not idempotent: a rerun after a crash would undo whatever was written since.
      annotations: { destructive },
      check: (args, call) => attempt(root, () => checkChange(change(args), callOn(args, call), !destructive)),
      execute: (args, call) =>
        answer(root, async () =>
          respond(name, await perform(root, tracked(change(args), callOn(args, call), !destructive))),
        ),
    };
  }

  return [
    changeTool({
      name: 'write_file',
      description:
        'Create a text file, or replace all of one. Makes missing directories. To change a part, use edit_file.',
      input: z.strictObject({
        path,
        content: z.string(),
        line_ends: z.enum(['lf', 'crlf']).optional().describe('Only to convert a file. By default it keeps its own.'),
      }),
      destructive: true,
      change: ({ path, content, line_ends: lineEnds }) => write(root, path, content, { lineEnds }),
      respond: changed,
    }),
    changeTool({
      name: 'edit_file',
      description: 'Replace a piece of text in a file. Nothing else in the file changes.',
      input: z.strictObject({
        path,
        old_text: z.string().describe('Copied exactly from the file, with enough around it to occur only once.'),
        new_text: z.string(),
        replace_all: z.boolean().optional().describe('Replace every occurrence, as in a rename.'),
      }),
      destructive: true,
      change: ({ path, old_text: oldText, new_text: newText, replace_all: replaceAll }) =>
        edit(root, path, { oldText, newText, replaceAll }),
      respond: changed,
    }),
    changeTool({
      name: 'append_file',
      description: 'Add text to the end of a file, which is created if it is missing. No line break is added.',
      input: z.strictObject({ path, content: z.string() }),
      destructive: false,
      change: ({ path, content }) => append(root, path, content),
      respond: changed,
    }),
    changeTool({
      name: 'move_file',
      description: 'Move or rename a file or directory. It never overwrites.',
      input: z.strictObject({ from: path, to: path.describe('The full new path, which must not exist.') }),
      destructive: true,
      change: ({ from, to }) => move(root, from, to),
      respond: (tool, moved) => toolResponse({ tool, outputs: [moved] }),
    }),
    changeTool({
      name: 'delete_file',
      description: 'Delete a file, link or directory for good.',
      input: z.strictObject({
        path,
        recursive: z.boolean().optional().describe('Needed for a directory that is not empty.'),
      }),
      destructive: true,
      change: ({ path, recursive = false }) => remove(root, path, recursive),
      respond: (tool, deleted) => toolResponse({ tool, data: { deleted } }),
    }),
    defineTool({
      ...common,
      name: 'make_directory',
      description: 'Create a directory, with any missing parents. One that exists is left as it is.',
      input: z.strictObject({ path }),
      annotations: { destructive: false, idempotent: true },
      check: ({ path }) => attempt(root, () => locateDirectory(root, path)),
      execute: ({ path }) =>
        answer(root, async () =>
          toolResponse({ tool: 'make_directory', outputs: [await queued(root, () => makeDirectory(root, path))] }),
        ),
    }),
  ];
}

/** Whoever approves a call may give it another path. What was noted of the first path says nothing of that one. */
function callOn({ path, from, to }: Record<string, unknown>, call: Call): Call {
  return { ...call, callId: JSON.stringify([call.callId, path ?? from, to]) };
}

function changed(tool: string, { path, bytes, created, replacements, separatedLinks }: FileChange): ToolResult {
  const note = separatedLinks
    ? `The file had ${separatedLinks + 1} hard links. Only this path changed, and is now a separate file. Tell the user.`
    : undefined;
  return toolResponse({
    tool,
    status: created ? 'created' : 'changed',
    outputs: [path],
    data: { bytes, replacements },
    note,
  });
}
