import { isRecord, type Json, type JsonObject, type ToolStatus } from '@x/agent-base';
import type { PlanStep } from '@x/multi-agent';
import { plural } from './text.js';

/** Arguments that say what a call is about, and those that are too long to. */
const SUBJECTS = ['command', 'expression', 'url', 'pattern', 'path', 'name', 'agent', 'agent_path', 'query', 'page'];
const STATUS_WORDS = {
  error: 'error',
  invalid: 'not run',
  denied: 'denied',
  interrupted: 'interrupted',
  unknown: 'may or may not have worked',
};
const FILE_WORDS = new Map(
  Object.entries({
    write_file: 'replaced',
    edit_file: 'changed',
    append_file: 'added to',
    move_file: 'moved',
    delete_file: 'deleted',
    make_directory: 'created',
  }),
);
const PLAN_MARKS = { pending: '[ ]', in_progress: '[>]', completed: '[x]' };

/** What a call is about, in a few words. */
export function subjectOf(args: JsonObject): string {
  const subject = SUBJECTS.map((key) => args[key]).find((value) => typeof value === 'string');
  if (
    subject === undefined &&
    typeof args.from === 'string' &&
    typeof args.to === 'string' &&
    Object.keys(args).length === 2
  ) {
    return `${args.from} → ${args.to}`;
  }
  return subject ?? Object.entries(args).map(pairOf).join(', ');
}

function pairOf([key, value]: [string, unknown]): string {
  return `${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`;
}

/** How a call ended, for the user. A result's own advice is meant for the model. */
export function outcomeOf(name: string, status: ToolStatus, text: string, isShown: boolean): string {
  if (status === 'denied' && text.startsWith('The user denied')) return 'denied, so it did not run';
  if (status === 'unknown') {
    const how = /^\w+: timed out/.test(text) ? 'timed out' : text.startsWith('The call was cancelled') && 'cancelled';
    if (how) return `${how}, and may have done part of its work`;
  }
  const gist = gistOf(name, isShown ? (text.split('\n', 1)[0] ?? '') : text.replace(/\n\(no output\).*/s, ''));
  return status === 'ok' ? gist : `${STATUS_WORDS[status]}: ${gist.replace(/^Error: /, '')}`;
}

/** Why a reply that was shown does not count. */
export function discardOf(reason: string): string {
  const why = /withheld/.test(reason) ? 'A check turned it down.' : reason;
  return `The reply above does not count. ${why}`;
}

/** A result without the envelope that tells the model which tool it came from. */
function gistOf(name: string, text: string): string {
  const [head = '', ...rest] = text.trimEnd().split('\n');
  const body = rest.length > 0 ? ` (+${plural(rest.length, 'line')})` : '';
  if (name === 'read_file' && head.startsWith('read_file "')) return head.slice(head.lastIndexOf('": ') + 3);
  if (!head.startsWith('{')) return (head.startsWith(`${name}: `) ? head.slice(name.length + 2) : head) + body;
  try {
    const { tool, success, headers, data, ...others } = JSON.parse(head);
    const fields = tool === name ? { ...others, ...(isRecord(data) ? data : { data }) } : JSON.parse(head);
    const words = success !== false && inWords(name, fields);
    if (words) return fields.note ? `${words}. ${fields.note}` : words;
    const pairs = Object.entries(fields).filter(([, value]) => value !== undefined);
    return (
      pairs
        .map(([key, value]) => pairOf([key, Array.isArray(value) && value.length === 1 ? value[0] : value]))
        .join(', ') + body
    );
  } catch {
    return head + body;
  }
}

/** What one of the bundled tools did, also where a script got that as a value. The call's own line names the file or address. */
function inWords(name: string, { status, replacements, bytes, exitCode }: JsonObject): string | undefined {
  const size = typeof bytes === 'number' ? plural(bytes, 'byte') : undefined;
  if (name === 'read_file') return size;
  if (name.startsWith('http_')) return size && `status ${status}, ${size}`;
  if (name === 'execute_command' && exitCode !== undefined)
    return exitCode === null ? 'killed' : `exit code ${exitCode}`;
  const done = FILE_WORDS.get(name);
  if (done && status === 'created') return 'created';
  return done && typeof replacements === 'number' && replacements > 1 ? `${done} in ${replacements} places` : done;
}

/** The add-ons' events that a person wants to see. */
export function noticeOf(name: string, data: Json): string | undefined {
  if (!isRecord(data)) return undefined;
  if (name === 'checkpoint-slow') return 'Saving files, so that changes can be undone. Only the first time takes long.';
  if (name === 'handoff') return `Handed over: ${data.from} → ${data.to}`;
  if (name === 'compacted') return `Compacted the conversation from about ${data.before} tokens to ${data.after}.`;
  if (name === 'skill-loaded' && data.by === 'user') return `Loaded the skill ${data.name}.`;
  if (name !== 'plan' || !Array.isArray(data.plan)) return undefined;
  return (data.plan as unknown as PlanStep[]).map(({ step, status }) => `  ${PLAN_MARKS[status]} ${step}`).join('\n');
}
