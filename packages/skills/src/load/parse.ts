import { AgentError, isRecord } from '@x/agent-base';
import type { Skill, Warn } from '../skill.js';
import { hintOf, readParameters, readPhases } from './workflow.js';
import { type Fields, readFields } from './yaml.js';

/** Where a skill's text came from. */
export interface Origin {
  readonly file: string;
  readonly folder?: string;
  /** The name of its folder, or of its file when it has no folder. */
  readonly stem: string;
  readonly trusted: boolean;
}

// Blank lines, invisible characters and comments, such as a licence, may stand before the front matter.
const OPENING = /^[\s\u200b]*(?:<!--(?:(?!-->)[\s\S]){0,5000}-->\s*){0,10}-{3,}(?:yaml)?[ \t]*\n/;
const CLOSING = /\n(?:-{3,}|\.{3})[ \t]*(?:\n|$)/;
/** Failing that: a fence that is indented, or has lost the line break before or after it. */
const ROUGH_CLOSING = /\n---+|(?<!-)---[ \t]*(?:\n|$)/;
const MAX_FRONT_MATTER = 100_000;
const MAX_NAME = 64;
const MAX_DESCRIPTION = 1024;
const NAME = /^[\p{Ll}\p{Lo}\p{N}]+(?:-[\p{Ll}\p{Lo}\p{N}]+)*$/u;
const NONE: readonly never[] = Object.freeze([]);

export function splitFrontMatter(text: string): { yaml: string; firstLine: number; body: string } {
  const opening = OPENING.exec(text)?.[0];
  if (!opening) {
    const fix = 'Begin it with `name:` and `description:` between two lines of `---`.';
    throw new AgentError('front-matter-missing', `The file has no front matter. ${fix}`);
  }
  const rest = text.slice(opening.length - 1);
  const closing = CLOSING.exec(rest) ?? ROUGH_CLOSING.exec(rest);
  if (!closing) throw new AgentError('front-matter-unclosed', 'The front matter never ends. Add a line of `---`.');
  if (closing.index > MAX_FRONT_MATTER) {
    throw new AgentError('yaml-too-large', `The front matter is over ${MAX_FRONT_MATTER} characters. Shorten it.`);
  }
  const body = rest.slice(closing.index + closing[0].length).trim();
  return { yaml: `${rest.slice(1, closing.index)}\n`, firstLine: opening.split('\n').length, body };
}

export function isYamlFile(file: string): boolean {
  return /\.ya?ml$/i.test(file);
}

/** Reads a `SKILL.md` or a YAML skill. Throws only when there is no usable skill in it. */
export function parseSkill(saved: string, origin: Origin, warn: Warn): Skill {
  const text = saved.startsWith('```') ? unfenced(saved, warn) : saved;
  if (!isYamlFile(origin.file)) {
    const { yaml, firstLine, body } = splitFrontMatter(text);
    return skillOf(readFields(yaml, firstLine, warn), body, origin, warn);
  }
  const fields = readFields(text, 1, warn, /^(parameters|phases)$/i);
  const known = withPlainKeys(fields);
  const skill = skillOf(fields, textOf(known.instructions), origin, warn);
  const parameters = readParameters(known.parameters);
  const phases = readPhases(known.phases, parameters, warn);
  return { ...skill, parameters, phases, argumentHint: skill.argumentHint ?? hintOf(parameters) };
}

/** A skill that was copied from a chat often keeps its code fence. */
function unfenced(text: string, warn: Warn): string {
  warn('fenced', 'The file is wrapped in a code fence. Remove the first and last lines.');
  const fence = /^`+/.exec(text)?.[0] ?? '';
  const inner = text.slice(text.indexOf('\n') + 1).trimEnd();
  return inner.endsWith(`\n${fence}`) ? inner.slice(0, -fence.length) : inner;
}

function skillOf(fields: Fields, body: string, origin: Origin, warn: Warn): Skill {
  const known = withPlainKeys(fields);
  const description = textOf(known.description);
  if (!description) {
    throw new AgentError('description-missing', 'The skill has no `description`. Say what it does and when to use it.');
  }
  if (description.length > MAX_DESCRIPTION && [...description].length > MAX_DESCRIPTION) {
    warn('description-too-long', `The description is over ${MAX_DESCRIPTION} characters. Move detail to the body.`);
  }
  return {
    name: nameOf(textOf(known.name), origin, warn),
    description,
    body,
    tools: NONE,
    modelInvocable: !flag(known, 'disable-model-invocation', false, warn),
    // The second spelling is common in public skills.
    userInvocable: flag(known, 'user-invocable', true, warn) && flag(known, 'user-invokable', true, warn),
    argumentHint: textOf(known['argument-hint']) || undefined,
    arguments: listOf(known.arguments),
    allowedTools: listOf(known['allowed-tools']),
    disallowedTools: listOf(known['disallowed-tools']),
    trusted: origin.trusted,
    file: origin.file,
    folder: origin.folder,
    fields,
  };
}

/** Lets `Description`, `allowed_tools` and `allowedTools` stand for the keys that they mean. */
function withPlainKeys(fields: Fields): Fields {
  let plain = fields;
  for (const key in fields) {
    if (!/[A-Z_]/.test(key)) continue;
    if (plain === fields) plain = { ...fields };
    plain[key.replace(/_|(?<=[a-z])(?=[A-Z])/g, '-').toLowerCase()] ??= fields[key];
  }
  return plain;
}

function nameOf(name: string, { stem, folder }: Origin, warn: Warn): string {
  if (!name) {
    warn('name-missing', `The skill has no \`name\`, so it is called "${stem}".`);
    return stem;
  }
  const isLegal = name.length <= MAX_NAME && NAME.test(name);
  if (!isLegal) warn('name-format', `The name should be 1 to ${MAX_NAME} lowercase letters, digits and inner hyphens.`);
  if (folder && name !== stem && name.normalize() !== stem.normalize()) {
    warn('name-differs-from-folder', `The name should be that of its folder, "${stem}".`);
  }
  // A name stands on one line of the catalogue, and has to be typed.
  return isLegal ? name : name.length > MAX_NAME * 4 ? stem : name.replace(/[\s\p{Cc}]+/gu, ' ');
}

function textOf(value: unknown): string {
  return value === undefined || typeof value === 'object' ? '' : String(value).trim();
}

/** Both flags restrict a skill, so a value that is not understood restricts it too. */
function flag(fields: Fields, key: string, usual: boolean, warn: Warn): boolean {
  const value = fields[key];
  if (value === undefined || value === null) return usual;
  if (/^(true|yes|on|1)$/i.test(textOf(value))) return true;
  if (/^(false|no|off|0)$/i.test(textOf(value))) return false;
  warn('flag-invalid', `\`${key}\` should be true or false. It was taken as ${!usual}.`);
  return !usual;
}

/** Items from a list, or from text split at spaces and commas outside parentheses. */
function listOf(value: unknown): readonly string[] {
  if (value === undefined) return NONE;
  if (Array.isArray(value)) return value.flatMap((item) => listOf(isRecord(item) ? item.name : item));
  const items = [''];
  let depth = 0;
  for (const piece of textOf(value).split(/([\s,()])/)) {
    if (piece === '(') depth++;
    if (piece === ')' && depth > 0) depth--;
    if (depth === 0 && /^[\s,]$/.test(piece)) items.push('');
    else items[items.length - 1] += piece;
  }
  return items.filter(Boolean);
}
