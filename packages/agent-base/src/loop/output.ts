import { AgentError, messageOf } from '../error.js';
import type { JsonSchema } from '../json.js';
import { tryParseJson } from '../json.js';
import type { Tool } from '../middleware/contract.js';
import { parseArguments } from '../model/call-arguments.js';
import { callsOf } from '../model/message.js';
import type { Reply } from '../model/reply.js';
import { validateArguments } from '../tools/arguments.js';
import { type Schema, toJsonSchema, type Validation, validate } from '../tools/schema.js';

/**
 * An agent's typed result. The model gives it by calling a tool, which every wire has, and which does not keep a model
 * from its other tools as a response format does. That call is recorded as the reply's text.
 */
export interface Output {
  readonly schema: Schema;
  readonly tool: Tool;
  /** Whether the answer is the argument `value`, because it is no object. */
  readonly isWrapped: boolean;
}

const NAME = 'final_answer';
export const OUTPUT_INSTRUCTIONS = `Use any tools that you need first. Then give your answer by calling ${NAME}.`;
const NOT_ALONE = `This was not taken as your answer. Read the results of your other calls, then call ${NAME} alone.`;

export function outputOf(schema: Schema): Output {
  let json: JsonSchema;
  try {
    json = toJsonSchema(schema);
  } catch (cause) {
    throw new AgentError('config', `\`output\` is an unusable schema. ${messageOf(cause)}`, { cause });
  }
  const isWrapped = json.type !== 'object';
  const description = 'Gives your final answer, and ends your turn. Call it once, and alone.';
  const tool = { name: NAME, description, input: isWrapped ? asArgument(json) : json, execute: () => NOT_ALONE };
  return { schema, tool, isWrapped };
}

function asArgument({ $defs, definitions, ...schema }: JsonSchema): JsonSchema {
  const wrapped = { type: 'object', properties: { value: schema }, required: ['value'], $defs, definitions };
  const moved = /^#(?!\/(\$defs|definitions)\/)(?=\/|$)/;
  return JSON.parse(JSON.stringify(wrapped), (key, value) =>
    key === '$ref' && typeof value === 'string' ? value.replace(moved, '#/properties/value') : value,
  );
}

/** Turns a reply that only gives the final answer into one with that answer as its text. */
export function asAnswer({ isWrapped }: Output, reply: Reply): Reply {
  const calls = callsOf(reply.content);
  const [call] = calls;
  if (!call || !calls.some(({ name }) => name === NAME)) return reply;
  if (calls.length > 1 || call.problem) {
    const content = reply.content.map((part) =>
      part.type === 'tool-call' && part.name === NAME ? { ...part, problem: part.problem ?? NOT_ALONE } : part,
    );
    return { ...reply, content };
  }
  const text = isWrapped ? (JSON.stringify(parseArguments(call).value) ?? call.arguments) : call.arguments;
  // The reasoning goes too: a provider refuses it without the call that it led to.
  return { ...reply, content: [{ type: 'text', text }], finish: 'stop' };
}

/** Validates a final answer. JSON that the model wrote as text, also in a code fence, counts too. */
export function readOutput(output: Output, text: string): Promise<Validation<unknown>> {
  // A transform such as `new URL(text)` throws on a wrong answer, which the model can correct.
  return validateAnswer(output, text.trim()).catch((thrown) => ({ issues: [messageOf(thrown)] }));
}

async function validateAnswer({ schema, isWrapped }: Output, bare: string): Promise<Validation<unknown>> {
  const json = tryParseJson(/^```\w*\s([\s\S]*)```$/.exec(bare)?.[1] ?? bare);
  const asJson =
    json === undefined ? { issues: ['It is not JSON.'] } : await validateArguments({ input: schema }, json);
  // Where the schema takes a string, the text itself may be the answer, unless it is a call's misshapen arguments.
  const mayBeText = isWrapped && typeof json !== 'string' && typeof json !== 'object';
  const asText = asJson.issues && mayBeText && (await validate(schema, bare));
  return asText && !asText.issues ? asText : asJson;
}

export function correction(issues: readonly string[]): string {
  return `Your answer does not fit its schema:\n- ${issues.join('\n- ')}\nCall ${NAME} with a corrected answer.`;
}

export function outputError(issues: readonly string[]): AgentError {
  return new AgentError('invalid_output', `The model's answer does not fit \`output\`: ${issues.join('; ')}`);
}
