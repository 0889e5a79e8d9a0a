import type { InputRequest } from '@modelcontextprotocol/server';
import { isRecord, type Json, type JsonSchema, type Question, serialize, validate } from '@x/agent-base';

/** A request either ends, or needs answers from the client. */
export type RoundOutcome<Result> = { readonly result: Result } | { readonly questions: readonly Question[] };

export type Answers = Readonly<Record<string, Json>>;

/** How long the client's user has to answer. */
export const ANSWER_WITHIN_MS = 10 * 60_000;
/** Rounds of questions in one request. A served agent may need one for each of its steps. */
export const MAX_ROUNDS = 100;

const ELICIT = 'elicitation/create';
/** The kinds of question whose payload and answer are those of an MCP request. */
const METHODS = new Map([
  ['elicitation', ELICIT],
  ['sampling', 'sampling/createMessage'],
  ['roots', 'roots/list'],
]);

/** A kernel question as the MCP request that asks it. */
export function requestFor({ kind, key, payload }: Question): InputRequest {
  const method = METHODS.get(kind);
  if (method) return { method, params: payload ?? {} } as InputRequest;
  if (kind === 'approval' && isRecord(payload)) {
    const message = `Allow ${payload.tool} to run with these arguments?\n${visible(JSON.stringify(payload.args, null, 2))}`;
    return form(message, 'approve', { type: 'boolean', title: 'Allow this call', default: false });
  }
  return form(payload === null ? key : serialize(payload), 'answer', { type: 'string', title: 'Answer' });
}

function form(message: string, field: string, schema: JsonSchema): InputRequest {
  const requestedSchema = { type: 'object', properties: { [field]: schema }, required: [field] };
  return { method: ELICIT, params: { message, requestedSchema } } as InputRequest;
}

/** Invisible and direction-changing characters could make arguments read as something else. */
function visible(text: string): string {
  return text.replace(/[\p{Cf}\x7f-\x9f]/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
}

/** The kernel's answer for a client's response, or nothing if the response does not answer the question. */
export async function answerFrom({ kind, payload }: Question, response: unknown): Promise<Json | undefined> {
  if (!isRecord(response)) return;
  const whole = response as Json;
  if (kind === 'sampling') return response.content === undefined ? undefined : whole;
  if (kind === 'roots') return Array.isArray(response.roots) ? whole : undefined;
  const { action } = response;
  if (action !== 'accept' && action !== 'decline' && action !== 'cancel') return;
  const content = action === 'accept' && isRecord(response.content) ? response.content : {};
  if (kind === 'approval') return content.approve === true ? 'allow-once' : 'deny';
  if (kind !== 'elicitation') return typeof content.answer === 'string' ? content.answer : null;
  const schema = isRecord(payload) && payload.requestedSchema;
  if (action !== 'accept' || !isRecord(schema)) return whole;
  return (await validate(schema as JsonSchema, content)).issues ? undefined : whole;
}
