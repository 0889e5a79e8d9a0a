import { AgentError } from '../error.js';
import { isRecord } from '../json.js';
import type { Message } from '../model/message.js';
import type { ModelRequest } from '../model/provider.js';

/**
 * The parts of a request that change from one run to the next. A regular expression stands for whatever it matches in
 * any text. A name stands for a field of the request, such as `instructions`, and for that field in a call's arguments
 * or in a result that is JSON, at any depth.
 */
export type Varying = readonly (RegExp | string)[];

const MARK = '<varying>';

/** A request as plain JSON, without the kernel's bookkeeping, which no provider sends. */
export function comparableRequest(request: ModelRequest): unknown {
  const plain = (message: Message) => ({
    ...message,
    id: undefined,
    source: undefined,
    pinned: undefined,
    model: undefined,
  });
  return JSON.parse(JSON.stringify({ ...request, messages: request.messages.map(plain) }));
}

/** Gives a function that takes the varying parts out of what `comparableRequest` gave. */
export function withoutVarying(varying: Varying = []): (request: unknown) => unknown {
  if (!Array.isArray(varying) || !varying.every((part) => part instanceof RegExp || typeof part === 'string')) {
    throw new AgentError('config', '`varying` must be a list of regular expressions and names of fields.');
  }
  if (varying.length === 0) return (request) => request;
  const names = new Set(varying.filter((part) => typeof part === 'string'));
  const patterns = varying
    .filter((part) => part instanceof RegExp)
    .map(({ source, flags }) => new RegExp(source, `${flags.replace(/[gy]/g, '')}g`));
  const omit = (value: unknown): unknown =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).filter(([key]) => !names.has(key))) : value;

  function withoutFields(text: string): string {
    try {
      return names.size > 0 && /^\s*[{[]/.test(text) ? JSON.stringify(JSON.parse(text, (_, item) => omit(item))) : text;
    } catch {
      return text;
    }
  }
  // Names apply only inside texts and at the top, or `text` and `name` would blank out every message.
  const steady = (_: string, value: unknown): unknown =>
    typeof value === 'string' ? patterns.reduce((text, one) => text.replace(one, MARK), withoutFields(value)) : value;
  return (request) => JSON.parse(JSON.stringify(omit(request), steady));
}
