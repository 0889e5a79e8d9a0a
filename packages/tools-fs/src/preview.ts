import type { JsonObject } from '@x/agent-base';
import { editText } from './edit.js';
import { appendedText, writtenText } from './write.js';

/**
 * The text that a call of `write_file`, `edit_file` or `append_file` makes of `before`, for a diff to show at an
 * approval. It gives nothing for another tool, or for a call that would fail.
 */
export function previewChange(tool: string, args: JsonObject, before: string): string | undefined {
  const { content, line_ends: ends, old_text: oldText, new_text: newText } = args;
  if (tool === 'append_file' && typeof content === 'string') return before + appendedText(before, content);
  if (tool === 'write_file' && typeof content === 'string') {
    return writtenText(before, content, { lineEnds: ends === 'lf' || ends === 'crlf' ? ends : undefined });
  }
  if (tool !== 'edit_file' || typeof oldText !== 'string' || typeof newText !== 'string') return undefined;
  try {
    return editText(before, { oldText, newText, replaceAll: args.replace_all === true })?.text;
  } catch {
    return undefined;
  }
}
