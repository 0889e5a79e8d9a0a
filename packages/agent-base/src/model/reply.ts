import { AgentError, messageOf } from '../error.js';
import { isRecord, type JsonObject } from '../json.js';
import { cutText } from '../text.js';
import { parseArguments, rememberArguments } from './call-arguments.js';
import { flawsOf, jsonProblem, sameArguments, soleObject } from './json-text.js';
import { callsOf, type ReplyPart, type ToolCallPart } from './message.js';
import type { ModelReply } from './provider.js';

/** A reply that is fit for a history: well-formed text, and calls with unique ids and object arguments. */
export interface Reply extends ModelReply {
  /** The `id` of the provider that wrote it. */
  readonly model?: string;
}

/** A call with its arguments parsed. */
export interface ToolCall {
  readonly id: string;
  readonly name: string;
  readonly args: JsonObject;
}

export const TOOL_NAME = /^[a-zA-Z_][a-zA-Z0-9_-]{0,63}$/;
const CUT =
  'This call was cut off by the output token limit, so it did not run. Send it again, in smaller parts if it is long.';

/** Repairs what servers get wrong. `usedIds` holds the call ids that the history already has. */
export function repairReply(reply: Reply, model: string | undefined, usedIds?: ReadonlySet<string>): Reply {
  const ids = new Set<string>();
  const isFree = (id: string) => id !== '' && id.isWellFormed() && !ids.has(id) && !usedIds?.has(id);
  const content: ReplyPart[] = [];
  const byGivenId = new Map<string, ToolCallPart>();
  for (const part of reply.content) {
    if (part.type !== 'tool-call') {
      if (typeof part.text !== 'string')
        throw new AgentError('stream', `${model} sent text that is no string.`, { retryable: true });
      content.push(part.text.isWellFormed() ? part : { ...part, text: part.text.toWellFormed() });
      continue;
    }
    let id = typeof part.id === 'string' ? part.id : '';
    // The same call under the same id, or under none from a server that gives ids, was delivered twice.
    const isTwin = (other?: ToolCallPart) =>
      other?.name === part.name && sameArguments(other?.arguments, part.arguments);
    if (id ? isTwin(byGivenId.get(id)) : [...byGivenId.values()].some(isTwin)) continue;
    if (id) byGivenId.set(id, part);
    for (let n = ids.size + (usedIds?.size ?? 0) + 1; !isFree(id); n++) id = `call_${n}`;
    ids.add(id);
    // Some servers send the arguments as an object.
    const json = typeof part.arguments === 'string' ? part.arguments : JSON.stringify(part.arguments ?? {});
    const { args, changes } = checkArguments(json, reply.finish === 'length');
    const renamed = checkName(typeof part.name === 'string' ? part.name : '');
    const call = { ...part, id, arguments: json };
    if (changes || renamed) Object.assign(call, changes, renamed);
    if (args) rememberArguments(call, args);
    content.push(call);
  }
  const ended = reply.finish === 'stop' || reply.finish === 'tool_calls';
  const finish = !ended ? reply.finish : ids.size > 0 ? 'tool_calls' : 'stop';
  const { usage, meta } = reply;
  return meta ? { content, finish, usage, model, meta } : { content, finish, usage, model };
}

function checkName(name: string): Partial<ToolCallPart> | undefined {
  if (TOOL_NAME.test(name)) return;
  // Providers refuse a history that holds an illegal name.
  return { name: 'unknown_tool', problem: `There is no tool named ${JSON.stringify(cutText(name, 200))}.` };
}

/** Gives the parsed `args` if the text is sound, and any fields to change. */
function checkArguments(text: string, mayBeCut: boolean): { args?: JsonObject; changes?: Partial<ToolCallPart> } {
  const reject = (why: string) => {
    const problem = mayBeCut ? CUT : `The call did not run. ${why}. Send it again. Received: ${cutText(text, 1000)}`;
    return { changes: { arguments: '{}', problem } };
  };
  if (mayBeCut && text.trim() === '') return reject('It was cut');
  let args: unknown;
  let unreadable: string | undefined;
  try {
    args = text.trim() === '' ? null : JSON.parse(text);
  } catch (error) {
    unreadable = `Its arguments are not valid JSON (${messageOf(error)})`;
  }
  if (args === null) return { changes: { arguments: '{}' } };
  if (!isRecord(args)) {
    const sole = mayBeCut ? undefined : soleObject(text);
    if (sole) return { changes: { arguments: sole }, ...checkArguments(sole, false) };
    return reject(unreadable ?? 'Its arguments must be a JSON object');
  }
  const flaws = flawsOf(args);
  const problem = jsonProblem(text, args, flaws);
  if (problem) return reject(problem);
  if (text.isWellFormed() && !flaws.hasLoneSurrogate) return { args: args as JsonObject };
  // `stringify` escapes a surrogate only when it has no partner.
  const mended = JSON.stringify(args).replace(/\\(?:\\|ud[89a-f]..)/g, (pair) => (pair.length > 2 ? '\ufffd' : pair));
  return { changes: { arguments: mended } };
}

/** The calls of a repaired reply that can run. */
export function toolCallsOf(reply: Pick<Reply, 'content'>): ToolCall[] {
  return callsOf(reply.content)
    .filter((call) => !call.problem)
    .map((call) => ({ id: call.id, name: call.name, args: parseArguments(call) }));
}

/** Whether a reply has neither calls nor visible text. */
export function isBlank({ content }: Pick<Reply, 'content'>): boolean {
  return !content.some(isVisible);
}

function isVisible(part: ReplyPart): boolean {
  return part.type === 'tool-call' || (part.type === 'text' && part.text.trim() !== '');
}
