import { messageOf } from '../error.js';
import { copy, isRecord, type JsonObject } from '../json.js';
import type { LoggedCall } from '../log/calls.js';
import { sameJson } from '../log/same-json.js';
import type { Tool } from '../middleware/contract.js';
import { parseArguments, takeArguments } from '../model/call-arguments.js';
import { isSameList } from '../same-list.js';
import { serialize } from '../serialize.js';
import { validateArguments } from '../tools/arguments.js';
import { type ToolResult, toolResult } from '../tools/result.js';
import { validate } from '../tools/schema.js';

/** A call's arguments on their way to its tool. */
export interface CallArgs {
  readonly status?: undefined;
  /** After the schema. Middleware gets this, and may change it in place. */
  readonly value: unknown;
  /** What the model asked for. */
  readonly asked: JsonObject;
  /** `value` as the schema gave it. Kept only if there is middleware to change it. */
  readonly validated?: JsonObject;
  /** The fields that the schema filled in. */
  readonly defaults?: JsonObject;
}

/** Validates what the model asked for, or what an approver put in its place. */
export async function readArgs(
  open: LoggedCall,
  tool: Tool,
  hasMiddleware: boolean,
  hasListeners: boolean,
): Promise<CallArgs | ToolResult> {
  const edited = open.approvals?.findLast(({ answer }) => answer?.args)?.answer?.args;
  // The call's events read the arguments again.
  const parsed = hasListeners ? parseArguments(open.call) : takeArguments(open.call);
  const given = Object.keys(parsed);
  try {
    const checked = await validateArguments(tool, edited ? copy(edited) : parsed);
    if (checked.issues) {
      const issues = checked.issues.join('\n- ');
      return toolResult(`The call did not run. Correct its arguments:\n- ${issues}`, { status: 'invalid' });
    }
    const value = edited ? checked.value : withApprovedDefaults(open, checked.value);
    const defaults = defaultsIn(value, given);
    if (!hasMiddleware) return { value, asked: parsed, defaults };
    const asked = copy(parsed);
    return { value, asked, defaults, validated: sameJson(asked, value) ? asked : shownArgs(value) };
  } catch (thrown) {
    return refuse(`the tool's schema threw: ${messageOf(thrown)}`);
  }
}

/** The strings, numbers and booleans among the fields that were not `given`. */
function defaultsIn(value: unknown, given: readonly string[]): JsonObject | undefined {
  const isScalar = (field: unknown) => ['string', 'boolean'].includes(typeof field) || Number.isFinite(field);
  if (!isRecord(value) || isSameList(Object.keys(value), given)) return undefined;
  const known = new Set(given);
  const added = Object.entries(value).filter(([key, field]) => !known.has(key) && isScalar(field));
  return added.length > 0 ? (Object.fromEntries(added) as JsonObject) : undefined;
}

/** A default such as a fresh id differs each time the schema gives it. The one that was approved is the one that runs. */
function withApprovedDefaults({ approvals }: LoggedCall, value: unknown): unknown {
  const approved = approvals?.at(-1)?.asked.defaults;
  if (!approved || !isRecord(value)) return value;
  const changed = Object.entries(approved).filter(
    ([key, old]) => typeof value[key] === typeof old && value[key] !== old,
  );
  return changed.length > 0 ? { ...value, ...Object.fromEntries(changed) } : value;
}

/** What is about to run as JSON, unless it is just what was asked for. */
export function changedArgs({ asked }: CallArgs, final: unknown): JsonObject | undefined {
  return sameJson(asked, final) ? undefined : shownArgs(final);
}

/** Refuses arguments that middleware has changed into what the schema does not allow. */
export async function checkChange(tool: Tool, args: CallArgs, final: JsonObject): Promise<ToolResult | undefined> {
  if (sameJson(args.validated, final)) return undefined;
  const issuesOf = async (value: unknown) => (await validate(tool.input, copy(value))).issues ?? [];
  try {
    const issues = await issuesOf(final);
    // A schema that transforms can refuse its own output, which is no fault of the middleware.
    const own = issues.length > 0 ? await issuesOf(args.validated) : [];
    const added = issues.filter((issue) => !own.includes(issue));
    if (added.length > 0)
      return refuse(`middleware changed its arguments, and its schema refuses them: ${added.join('; ')}`);
  } catch (thrown) {
    return refuse(`the tool's schema threw: ${messageOf(thrown)}`);
  }
}

/** Arguments as an approver, the log and the events show them. */
export function shownArgs(args: unknown): JsonObject {
  return JSON.parse(serialize(isRecord(args) ? args : { value: args }));
}

export function refuse(why: string): ToolResult {
  return toolResult(`The call did not run: ${why}`, { status: 'error' });
}
