import { defineTool } from '@x/agent-base';

/** Gives a script an earlier call's output. It is a tool, so that the read is recorded and replays. */
export const wholeOutput = defineTool({
  name: 'whole_output',
  description: 'Gives the uncut output of an earlier call, parsed if it is a JSON object or array.',
  input: { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] },
  annotations: { readOnly: true, internal: true },
  async execute(args, { session }) {
    const { id } = args as { id: string };
    await session.load({ output: id });
    const output = session.output(id);
    if (output === undefined) throw new Error(`No call with the id "${id}" has ended.`);
    try {
      return /^\s*[[{]/.test(output) ? JSON.parse(output) : output;
    } catch {
      return output;
    }
  },
});
