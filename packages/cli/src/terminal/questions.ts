import {
  type Approval,
  type Decision,
  isRecord,
  type Json,
  type JsonObject,
  type Question,
  validate,
} from '@x/agent-base';
import { type FileReader, viewApproval } from './approval.js';
import type { Terminal } from './terminal.js';
import { isCommand, REPEAT_WARNING, reveal } from './text.js';

const DECISIONS = new Map<string, Decision>([
  ['y', 'allow-once'],
  ['yes', 'allow-once'],
  ['a', 'allow-always'],
  ['always', 'allow-always'],
  ['n', 'deny'],
  ['no', 'deny'],
]);

export interface Verdict {
  readonly decision: Decision;
  /** Whether an "always" is for the folder, and not only the session. */
  readonly keeps?: boolean;
  readonly instead?: string;
}

interface ApprovalPrompt {
  readonly signal: AbortSignal;
  readonly readFile?: FileReader;
  /** What "always" would cover. Without it, the call can only be allowed once. */
  readonly covers?: string;
  readonly canKeep?: boolean;
}

/** What the kernel's own `allow-always` covers. */
export function scopeInWords({ tool, scope, args }: Approval): string {
  return scope === undefined ? `every ${tool}` : scope === args.command ? 'this command' : `${tool} for ${scope}`;
}

/** Asks until there is a decision. Other words deny the call, and come back as `instead`. */
export async function askApproval(
  terminal: Terminal,
  approval: Approval,
  { signal, readFile, covers, canKeep }: ApprovalPrompt,
): Promise<Verdict | undefined> {
  // A long command is on the screen already.
  const kind = covers?.replace(`exactly \`${approval.args.command}\``, 'exactly this command');
  for (let whole = false; ; ) {
    const { text, isCut } = await viewApproval(approval, terminal.screen, { readFile, whole });
    terminal.screen.above(text);
    if (approval.repeats) terminal.say(REPEAT_WARNING, 'yellow');
    const choices = [
      `y: once. n: no.${isCut ? ' v: view it all.' : ''} Or say what to do instead.`,
      kind && `a: for this session, allow ${reveal(kind)}.`,
      kind?.includes(' …`') && '   The dots stand for any names and harmless flags, but no URL or outside path.',
      covers && canKeep && 'f: the same, from now on in this folder.',
    ];
    terminal.say(choices.filter(Boolean).join('\n'), 'dim');
    const line = await readVerdict(terminal, covers ? 'Allow? [y/a/n] ' : 'Allow? [y/n] ', signal);
    if (line === undefined) return undefined;
    const word = line.toLowerCase();
    const keeps = canKeep && word === 'f';
    const decision = keeps ? 'allow-always' : DECISIONS.get(word);
    if (decision === 'allow-always' && !covers) terminal.say('This call can only be allowed once.', 'yellow');
    else if (decision) return { decision, keeps };
    else if (word === 'v') whole = true;
    else return { decision: 'deny', instead: line };
  }
}

/** A command is not meant for the model, and must not count as a denial. */
async function readVerdict(terminal: Terminal, question: string, signal: AbortSignal): Promise<string | undefined> {
  for (;;) {
    const line = (await terminal.read({ question, signal }))?.trim();
    if (line && isCommand(line)) terminal.say('Answer first, or press Esc to leave it waiting.', 'yellow');
    else if (line !== '') return line;
  }
}

/** Whether the person says yes. Nothing comes back if they leave. */
export async function confirm(
  terminal: Terminal,
  question: string,
  signal?: AbortSignal,
): Promise<boolean | undefined> {
  const line = await terminal.read({ question: `${question} [y/N] `, signal });
  return line === undefined ? undefined : /^y(es)?$/i.test(line.trim());
}

/** The words of a tool's or an MCP server's question. */
export function wordsOf({ kind, payload }: Question): string {
  if (kind !== 'elicitation' || !isRecord(payload))
    return typeof payload === 'string' ? payload : JSON.stringify(payload);
  return [`${payload.server} asks: ${payload.message}`, payload.url].filter(Boolean).join('\n');
}

export async function askQuestion(
  terminal: Terminal,
  question: Question,
  signal: AbortSignal,
): Promise<Json | undefined> {
  terminal.say(wordsOf(question), 'bold');
  if (question.kind !== 'elicitation') return terminal.read({ question: 'Answer: ', signal });
  const accepts = await confirm(terminal, 'Go on?', signal);
  if (!accepts) return accepts === undefined ? undefined : { action: 'decline' };
  const schema = (question.payload as JsonObject).requestedSchema;
  if (!isRecord(schema)) return { action: 'accept' };
  const content = await fillForm(terminal, schema as JsonObject, signal);
  return content && { action: 'accept', content };
}

async function fillForm(terminal: Terminal, schema: JsonObject, signal: AbortSignal): Promise<JsonObject | undefined> {
  for (;;) {
    const content: [string, Json][] = [];
    for (const [name, field] of Object.entries((schema.properties ?? {}) as Record<string, JsonObject>)) {
      const hints = [field.description, field.enum ? JSON.stringify(field.enum) : field.type].filter(Boolean);
      terminal.say(`${field.title ?? name} (${hints.join('; ')})`);
      const line = (await terminal.read({ question: 'Answer: ', signal }))?.trim();
      if (line === undefined) return undefined;
      const value = line === '' ? field.default : typedAs(field.type, line);
      if (value !== undefined) content.push([name, value]);
    }
    const { issues } = await validate(schema, Object.fromEntries(content));
    if (!issues) return Object.fromEntries(content);
    terminal.say(issues.join('\n'), 'red');
  }
}

function typedAs(type: Json | undefined, line: string): Json {
  if (type === 'boolean' && /^(y|yes|true|n|no|false)$/i.test(line)) return /^[yt]/i.test(line);
  if (type === 'array') return line.split(',').map((item) => item.trim());
  return (type === 'number' || type === 'integer') && Number.isFinite(Number(line)) ? Number(line) : line;
}
