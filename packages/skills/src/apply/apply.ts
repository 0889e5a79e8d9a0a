import { AgentError, isRecord, messageOf } from '@x/agent-base';
import { tryParseJson } from '@x/agent-base/kit';
import type { Skill } from '../skill.js';
import { fillText, parametersText, phasesText, planOf, type SkillPlan } from './plan.js';

/** A skill with its arguments filled in. */
export interface AppliedSkill {
  /** What a model is given to follow. */
  readonly text: string;
  /** Set for a YAML skill. */
  readonly plan?: SkillPlan;
}

const VARIABLE = /\$(?:\{CLAUDE_SKILL_DIR\}|ARGUMENTS\[(\d+)\]|(\d+)(?![.,]\d|\w)|([A-Za-z_][\w-]*))/g;
// A quote opens only at the start of a word or value, so that an apostrophe stays text.
const WORD = /(?:([\p{L}\p{N}_-]+)=)?(?:"([^"]*)"(?!\S)|'([^']*)'(?!\S)|(\S+)|(?<==))/gu;

/** Fills in a skill's arguments, given as typed after `/name` or by name. It runs nothing. */
export function applySkill(skill: Skill<never>, args: string | Record<string, unknown> = ''): AppliedSkill {
  if (!skill.phases) {
    if (typeof args === 'string') return { text: expand(skill, args.trim(), wordsOf(args).map(wholeWord)) };
    const unknown = Object.keys(args).find((name) => !skill.arguments.includes(name));
    if (unknown) throw new AgentError('skill_arguments', `The skill "${skill.name}" has no argument "${unknown}".`);
    const words = skill.arguments.map((name) => String(args[name] ?? ''));
    return { text: expand(skill, words.join(' ').trim(), words) };
  }
  try {
    const plan = planOf(skill, typeof args === 'string' ? valuesOf(skill, args) : args);
    return { text: paragraphs(fillText(skill.body, plan.parameters), phasesText(plan.phases)), plan };
  } catch (cause) {
    const usage = parametersText(skill.parameters ?? []) || 'The skill takes no parameters.';
    throw new AgentError('skill_arguments', `The skill "${skill.name}" was not applied. ${messageOf(cause)}\n${usage}`);
  }
}

/** A skill's text with its placeholders left open. */
export function templateOf(skill: Skill<never>): string {
  if (!skill.phases) return expand(skill);
  return paragraphs(skill.body, parametersText(skill.parameters ?? []), phasesText(skill.phases));
}

export function paragraphs(...texts: (string | false | undefined)[]): string {
  return texts.filter(Boolean).join('\n\n');
}

/** One pass, so that a `$` inside an argument is never expanded. */
function expand(skill: Skill<never>, args?: string, words: readonly string[] = []): string {
  // In a skill that declares no arguments, `$1` is a price or a piece of shell.
  const isPositional = skill.argumentHint !== undefined || skill.arguments.length > 0;
  return skill.body.replace(VARIABLE, (all, index?: string, digits?: string, word?: string) => {
    if (all.startsWith('${')) return skill.folder ?? all;
    if (args === undefined) return all;
    if (index) return words[Number(index)] ?? '';
    if (digits) return (isPositional ? words[Number(digits)] : undefined) ?? all;
    const name = skill.arguments.includes(word ?? '') ? word : word?.split('-', 1)[0];
    const position = skill.arguments.indexOf(name ?? '');
    if (name === undefined || (name !== 'ARGUMENTS' && position === -1)) return all;
    return (name === 'ARGUMENTS' ? args : (words[position] ?? '')) + all.slice(name.length + 1);
  });
}

interface Word {
  readonly key?: string;
  readonly value: string;
}

function wordsOf(args: string): Word[] {
  return [...args.matchAll(WORD)].flatMap(([all, key, double, single, bare]) =>
    all ? { key, value: double ?? single ?? bare ?? '' } : [],
  );
}

function wholeWord({ key, value }: Word): string {
  return key ? `${key}=${value}` : value;
}

/** Reads `name=value` pairs and values by position, or one JSON object. */
function valuesOf({ parameters = [] }: Skill<never>, args: string): Record<string, unknown> {
  const json = tryParseJson(args);
  if (isRecord(json)) return json;
  const words = wordsOf(args);
  const values = new Map(words.flatMap(({ key, value }) => (key ? [[key, value] as const] : [])));
  const open = parameters.filter(({ name }) => !values.has(name));
  for (const { value } of words.filter(({ key }) => !key)) {
    const name = open.shift()?.name;
    if (!name) throw new AgentError('skill_arguments', `"${value}" is one value too many. Quote values with spaces.`);
    values.set(name, value);
  }
  return Object.fromEntries(values);
}
