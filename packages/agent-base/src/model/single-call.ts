import type { ToolCallPart } from './message.js';
import { repairReply } from './reply.js';
import { NO_USAGE } from './usage.js';

/** A call that code makes, with the checks that a model's call gets. */
export function repairedCall(id: string, name: string, args: unknown): ToolCallPart {
  const call: ToolCallPart = { type: 'tool-call', id, name, arguments: JSON.stringify(args) ?? '' };
  return repairReply({ content: [call], finish: 'tool_calls', usage: NO_USAGE }, undefined).content[0] as ToolCallPart;
}
