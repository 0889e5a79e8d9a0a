import { fromMcpResult, isRecord, textOf } from '@x/agent-base';

const BLOCK_TYPES: readonly unknown[] = ['text', 'image', 'audio', 'resource', 'resource_link'];

/**
 * Repairs a call's result in place. The SDK refuses a whole result over a `null` for an absent field, as many JSON
 * libraries write it, or over a new kind of block. The output of a call that has had its effect would be lost.
 */
export function repairResult(result: Record<string, unknown>): void {
  result.content ??= [];
  dropNulls(result);
  if (!Array.isArray(result.content)) return;
  result.content = result.content.map((block) => {
    if (!isRecord(block) || !BLOCK_TYPES.includes(block.type)) {
      return { type: 'text', text: textOf(fromMcpResult({ content: [block] }).content) };
    }
    for (const part of [block, block.annotations, block.resource]) if (isRecord(part)) dropNulls(part);
    return block;
  });
}

function dropNulls(record: Record<string, unknown>): void {
  for (const key in record) if (record[key] === null) delete record[key];
}
