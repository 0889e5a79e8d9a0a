import { type ToolResult, toolResult } from '../tools/result.js';

/** The result for a call that began and did not end. Unless it may be repeated, its outcome is unknown. */
export function interrupted(what: string, repeatable: boolean): ToolResult {
  if (repeatable) return toolResult(`${what}, and gave no result.`, { status: 'interrupted' });
  const advice = 'It may or may not have had its effect: check before you try it again.';
  return toolResult(`${what}: outcome unknown. ${advice}`, { status: 'unknown' });
}
