import { defineTool, type Tool, toolResult } from '@x/agent-base';
import { z } from 'zod';

export const READ_OUTPUT = 'read_output';
/** The note that is set once there is something to read back. */
export const READABLE = 'pruning.readable';
const PAGE = 16_000;
/** Room for a page's header line, and how much is shown before a match. */
const MARGIN = 150;

export function readOutputTool(): Tool {
  return defineTool({
    name: READ_OUTPUT,
    description: "Read an earlier call's output that was hidden or cut, without running the call again.",
    input: z.object({
      ref: z.string().describe('The ref, which is the id of that call.'),
      offset: z.int().min(0).optional().describe('The character to start at. Default 0.'),
      find: z.string().optional().describe('Skip ahead to this exact text.'),
    }),
    annotations: { readOnly: true, internal: true },
    async execute({ ref, offset = 0, find }, { session, agent }) {
      await session.load({ output: ref });
      const text = session.output(ref);
      if (text === undefined) return toolResult(`No call has the ref ${JSON.stringify(ref)}.`, { status: 'error' });
      const found = find ? text.indexOf(find, offset) : offset;
      if (found === -1 || offset > text.length) return `Nothing found from ${offset} on, in ${text.length} characters.`;
      // A page must not itself be cut.
      const page = Math.min(PAGE, agent.maxToolOutput - MARGIN);
      const from = boundary(text, Math.max(offset, found - Math.min(MARGIN, page >> 1)));
      const to = boundary(text, Math.min(from + page, text.length));
      const rest = to < text.length ? `; go on with offset ${to}` : '';
      return `[Characters ${from} to ${to} of ${text.length}${rest}]\n${text.slice(from, to)}`;
    },
  });
}

/** Steps back from the middle of a surrogate pair. */
function boundary(text: string, at: number): number {
  return /[\udc00-\udfff]/.test(text.charAt(at)) ? at - 1 : at;
}
