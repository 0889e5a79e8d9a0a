import { AgentError, isRecord, type Json, messageOf } from '@x/agent-base';
import { PLACEHOLDER, typedValue } from '../apply/plan.js';
import type { SkillParameter, SkillPhase, Warn } from '../skill.js';

const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object'] as const;

function invalid(message: string): never {
  throw new AgentError('workflow-invalid', message);
}

/** Takes a list of mappings that each have a `name`, or one mapping from names. */
function named(value: unknown, key: string, expand: (short: unknown) => object): Record<string, unknown>[] {
  if (isRecord(value)) {
    return Object.entries(value).map(([name, one]) => ({ ...(isRecord(one) ? one : expand(one)), name }));
  }
  if (Array.isArray(value) && value.every(isRecord)) return value;
  return invalid(`\`${key}\` must be a list of mappings that each have a \`name\`, or a mapping from names.`);
}

export function readParameters(value: unknown): SkillParameter[] {
  const names = new Set<string>();
  return named(value ?? [], 'parameters', (type) => ({ type })).map((fields) => {
    const { name, description, default: usual = null, enum: choices } = fields;
    if (typeof name !== 'string' || !/^[\p{L}\p{N}_-]+$/u.test(name) || names.has(name)) {
      invalid(`Each parameter needs a \`name\` of its own, in letters, digits, _ and -. Got ${JSON.stringify(name)}.`);
    }
    names.add(name);
    const stated = String(fields.type ?? (usual === null ? 'string' : Array.isArray(usual) ? 'array' : typeof usual));
    const type = TYPES.find((one) => one === stated.toLowerCase());
    if (!type) invalid(`The parameter "${name}" has the type "${stated}". Use one of: ${TYPES.join(', ')}.`);
    if (choices !== undefined && !Array.isArray(choices)) invalid(`The \`enum\` of "${name}" must be a list.`);
    try {
      const options = choices?.map((choice) => typedValue({ name, type }, choice));
      return {
        name,
        type,
        description: description ? String(description) : undefined,
        required: usual === null && typedValue({ name: 'required', type: 'boolean' }, fields.required ?? true) === true,
        default: usual === null ? undefined : typedValue({ name, type, enum: options }, usual),
        enum: options,
      };
    } catch (fault) {
      return invalid(`Correct the declaration of "${name}". ${messageOf(fault)}`);
    }
  });
}

export function readPhases(value: unknown, parameters: readonly SkillParameter[], warn: Warn): SkillPhase[] {
  const phases = named(value ?? [], 'phases', (steps) => ({ steps })).map(({ name, description, steps }, index) => {
    const title = String(name ?? `Phase ${index + 1}`);
    if (!Array.isArray(steps) || steps.length === 0) invalid(`The phase "${title}" needs a list of \`steps\`.`);
    return { name: title, description: description ? String(description) : undefined, steps: steps as Json[] };
  });
  if (phases.length === 0) invalid('A YAML skill needs `phases`, each with a `name` and `steps`.');
  const seen = new Set(parameters.map(({ name }) => name));
  for (const [, name = ''] of JSON.stringify(phases).matchAll(PLACEHOLDER)) {
    if (!seen.has(name)) warn('placeholder-unknown', `{{${name}}} is not among its parameters, so it stays as text.`);
    seen.add(name);
  }
  return phases;
}

export function hintOf(parameters: readonly SkillParameter[]): string | undefined {
  const hints = parameters.map(({ name, type, required, enum: choices }) => {
    const hint = `${name}=<${choices?.join('|') ?? type}>`;
    return required ? hint : `[${hint}]`;
  });
  return hints.join(' ') || undefined;
}
