import { AgentError, type ToolStatus } from '@x/agent-base';
import { tryParseJson } from '@x/agent-base/kit';
import type { ZodType } from 'zod';

const CODE = 'refused_request';
const MAX_NESTING = 100;

/** A request that is turned down. Unlike any other error's, its message is written for the client. */
export function refusal(status: number, message: string): AgentError {
  return new AgentError(CODE, message, { status });
}

export function isRefusal(thrown: unknown): thrown is AgentError {
  return thrown instanceof AgentError && thrown.code === CODE;
}

export function codeOf(thrown: unknown): string {
  return thrown instanceof AgentError ? thrown.code : 'unexpected';
}

/** All that a client learns of a failure. */
export function failureText(code: string): string {
  return `The assistant could not finish (${code}).`;
}

/** What a client is told of a failed call. What a tool threw is for the model: it may name a host or a secret. */
export const FAILURES: Record<Exclude<ToolStatus, 'ok'>, string> = {
  denied: 'The call was denied.',
  error: 'The tool failed.',
  invalid: 'The call was invalid, and did not run.',
  interrupted: 'The call was interrupted.',
  unknown: 'The call was interrupted, and may or may not have had its effect.',
};

/** Headers for a response with a user's data. They are new each time, because some servers write into them. */
export function uncached(): Headers {
  return new Headers({ 'cache-control': 'no-store' });
}

/** Reads a JSON body of at most so many bytes. */
export async function readJson(request: Request, maxBytes: number): Promise<unknown> {
  // Another site's form cannot send this type without the browser asking first.
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get('content-type') ?? ''))
    throw refusal(415, 'Send the body as application/json.');
  const text = await readText(request, maxBytes).catch(() => '');
  if (text === undefined)
    throw refusal(413, `The body is over ${maxBytes} bytes. Send only the newest message, with smaller files.`);
  const value = tryParseJson(text);
  if (value === undefined) throw refusal(400, 'The body is not JSON.');
  return value;
}

/** Gives nothing for a body that is too large, of which it reads no more than it must. */
async function readText(request: Request, maxBytes: number): Promise<string | undefined> {
  const { headers } = request;
  const decoder = new TextDecoder();
  const isEncoded = headers.has('content-encoding') || headers.has('transfer-encoding');
  // The HTTP server holds a body to its stated length, and can then give it without making a stream.
  if (!isEncoded && Number(headers.get('content-length') ?? Number.NaN) <= maxBytes) {
    const bytes = await request.arrayBuffer();
    return bytes.byteLength > maxBytes ? undefined : decoder.decode(bytes);
  }
  let [text, size] = ['', 0];
  // Cancelling the body would close the socket before the refusal is sent.
  for await (const bytes of request.body?.values({ preventCancel: true }) ?? []) {
    size += bytes.length;
    if (size > maxBytes) return undefined;
    text += decoder.decode(bytes, { stream: true });
  }
  return text;
}

/** Checks a part of a request, and refuses it with the first fault. */
export function parse<T>(schema: ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [issue] = error.issues;
  const where = issue?.path.join('.').slice(0, 200) || 'Its shape';
  throw refusal(400, `The request is not valid. ${where}: ${issue?.message.slice(0, 200)}.`);
}

/** Refuses a value that is too deep to store or to send back. */
export function checkNesting(value: unknown, levels = MAX_NESTING): void {
  if (typeof value !== 'object' || value === null) return;
  if (levels === 0) throw refusal(400, `A value is nested more than ${MAX_NESTING} levels deep.`);
  for (const child of Object.values(value)) checkNesting(child, levels - 1);
}
