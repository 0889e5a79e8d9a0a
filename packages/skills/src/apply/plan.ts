import { AgentError, cutText, isRecord, type Json } from '@x/agent-base';
import { tryParseJson } from '@x/agent-base/kit';
import type { Skill, SkillParameter, SkillPhase } from '../skill.js';

/** The phases of a YAML skill with its parameters filled in. Nothing in it has run. */
export interface SkillPlan {
  readonly parameters: Readonly<Record<string, Json>>;
  readonly phases: readonly SkillPhase[];
}

export const PLACEHOLDER = /\{\{ *([\p{L}\p{N}_-]+) *\}\}/gu;

const asText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

function convert(type: SkillParameter['type'], value: unknown): unknown {
  const text = asText(value);
  if (type === 'string') return typeof value === 'object' ? undefined : text;
  if (type === 'boolean') return /^(true|yes|on)$/i.test(text) || (/^(false|no|off)$/i.test(text) ? false : undefined);
  const parsed = tryParseJson(text);
  if (type === 'object') return isRecord(parsed) ? parsed : undefined;
  if (type === 'array') {
    if (Array.isArray(parsed)) return parsed;
    return /^[[{]/.test(text) ? undefined : text.split(',').flatMap((item) => item.trim() || []);
  }
  const number = text.trim() === '' ? Number.NaN : Number(text);
  return (type === 'integer' ? Number.isSafeInteger(number) : Number.isFinite(number)) ? number : undefined;
}

/** A value as its parameter's type. Text is converted, because a command line holds nothing else. */
export function typedValue(parameter: Pick<SkillParameter, 'name' | 'type' | 'enum'>, given: unknown): Json {
  const { name, type, enum: choices } = parameter;
  const value = convert(type, given) as Json | undefined;
  if (value !== undefined && (!choices || choices.some((choice) => asText(choice) === asText(value)))) return value;
  const expected = choices ? `one of ${choices.map(asText).join(', ')}` : `of the type ${type}`;
  throw new AgentError('skill_arguments', `"${name}" must be ${expected}, not ${cutText(JSON.stringify(given), 200)}.`);
}

export function planOf({ parameters = [], phases = [] }: Skill<never>, given: Record<string, unknown>): SkillPlan {
  const unknown = Object.keys(given).find((key) => !parameters.some(({ name }) => name === key));
  if (unknown !== undefined) throw new AgentError('skill_arguments', `There is no parameter "${unknown}".`);
  const values: Record<string, Json> = Object.fromEntries(
    parameters.map((parameter) => {
      const { name, required } = parameter;
      const value = (Object.hasOwn(given, name) ? given[name] : undefined) ?? parameter.default;
      if (value === undefined && required) throw new AgentError('skill_arguments', `"${name}" is required.`);
      return [name, value === undefined ? null : typedValue(parameter, value)];
    }),
  );
  return {
    parameters: values,
    phases: phases.map(({ name, description, steps }) => ({
      name: fillText(name, values),
      description: description && fillText(description, values),
      steps: steps.map((step) => fill(step, values)),
    })),
  };
}

export function fillText(text: string, values: SkillPlan['parameters']): string {
  return text.replace(PLACEHOLDER, (all, name) => (Object.hasOwn(values, name) ? asText(values[name] ?? '') : all));
}

function fill(value: Json, values: SkillPlan['parameters']): Json {
  if (typeof value === 'string') {
    // A placeholder that stands alone keeps its type.
    const [first] = value.matchAll(PLACEHOLDER);
    const name = first?.[0] === value ? first[1] : undefined;
    return name && Object.hasOwn(values, name) ? (values[name] ?? null) : fillText(value, values);
  }
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => fill(item, values));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [fillText(key, values), fill(item as Json, values)]),
  );
}

export function phasesText(phases: readonly SkillPhase[]): string {
  const sections = phases.map(({ name, description, steps }) => {
    const lines = steps.map((step, index) => `${index + 1}. ${asText(step)}`);
    return [`## ${name}`, ...(description ? [description] : []), ...lines].join('\n');
  });
  return ['This is a plan. None of it has run: carry out its phases in order.', ...sections].join('\n\n');
}

export function parametersText(parameters: readonly SkillParameter[]): string {
  const lines = parameters.map(({ name, type, required, default: usual, enum: choices, description }) => {
    const need = required ? 'required' : usual === undefined ? 'optional' : `default ${asText(usual)}`;
    return `- ${name} (${choices?.map(asText).join(' | ') ?? type}, ${need})${description ? `: ${description}` : ''}`;
  });
  return lines.length > 0 ? ['Parameters, given as name=value:', ...lines].join('\n') : '';
}
