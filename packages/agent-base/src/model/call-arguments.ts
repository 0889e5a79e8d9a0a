import { copy, type JsonObject } from '../json.js';
import type { ToolCallPart } from './message.js';

/** Below this many characters, parsing again costs as little as copying. */
const LONG = 10_000;

// Long arguments are mostly long strings, which a copy shares and a parse makes anew.
const parsed = new WeakMap<ToolCallPart, JsonObject>();

/** A call's arguments, as a value that the caller may change. */
export function parseArguments(call: ToolCallPart): JsonObject {
  const known = parsed.get(call);
  return known ? copy(known) : JSON.parse(call.arguments);
}

/** As `parseArguments`, for the last reader, which needs no copy. */
export function takeArguments(call: ToolCallPart): JsonObject {
  const known = parsed.get(call);
  parsed.delete(call);
  return known ?? JSON.parse(call.arguments);
}

/** Keeps what a call's arguments were parsed to, until `forgetArguments`. */
export function rememberArguments(call: ToolCallPart, args: JsonObject): void {
  if (call.arguments.length >= LONG) parsed.set(call, args);
}

export function forgetArguments(call: ToolCallPart): void {
  parsed.delete(call);
}
