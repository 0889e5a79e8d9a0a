import { AgentError, cutText, type Tool } from '@x/agent-base';
import { paragraphs, templateOf } from '../apply/apply.js';
import type { Skill } from '../skill.js';

export const LOAD_TOOL = 'load_skill';
export const SEARCH_TOOL = 'search_skills';

export interface CatalogOptions {
  /** `lazy`, the default, lists each skill's description. `full` puts every body and tool in every request. */
  readonly prompter?: 'lazy' | 'full';
  /** Past this size, `lazy` (default 16,000) leaves the rest to search, and `full` (default 400,000) is an error. */
  readonly maxCatalogChars?: number;
}

/** All that a step needs from one set of skills, worked out once. */
export interface Catalog {
  readonly byName: ReadonlyMap<string, Skill>;
  /** The skills that the model may load, and those of them that the prompt names. */
  readonly open: readonly Skill[];
  readonly listed: readonly Skill[];
  readonly prompt?: string;
  /** By tool name. */
  readonly owners: ReadonlyMap<string, { readonly tool: Tool; readonly skill: string }>;
}

const MAX_BRIEF = 2000;
const LAZY = `# Skills

A skill holds instructions, and sometimes files and tools, for one kind of task. When a task fits a skill's \
description, call ${LOAD_TOOL} with its name before you begin, and follow what it says.`;
const FULL = `# Skills

Each skill below holds instructions for one kind of task. When a task fits a skill's description, follow it.`;

export function buildCatalog(skills: readonly Skill[], { prompter, maxCatalogChars }: CatalogOptions): Catalog {
  const byName = new Map(skills.map((skill) => [skill.name, skill]));
  const open = [...byName.values()].filter((skill) => skill.modelInvocable);
  const shown = prompter === 'full' ? full(open, maxCatalogChars ?? 400_000) : lazy(open, maxCatalogChars ?? 16_000);
  return { byName, open, owners: ownersOf(byName.values()), ...(open.length > 0 ? shown : { listed: [] }) };
}

function lazy(open: readonly Skill[], limit: number): Pick<Catalog, 'listed' | 'prompt'> {
  const lines: string[] = [];
  let size = 0;
  for (const skill of open) {
    const line = briefOf(skill);
    size += line.length + 1;
    if (size > limit) break;
    lines.push(line);
  }
  // With no count in it, the prompt stays the same while skills come and go past the bound.
  const more = lines.length < open.length && `There are more skills than are listed. Find them with ${SEARCH_TOOL}.`;
  return { listed: open.slice(0, lines.length), prompt: paragraphs(LAZY, lines.join('\n'), more) };
}

function full(open: readonly Skill[], limit: number): Pick<Catalog, 'listed' | 'prompt'> {
  const prompt = [FULL, ...open.map((skill) => tagged(skill, `${briefOf(skill)}\n\n${templateOf(skill)}`))].join(
    '\n\n',
  );
  if (prompt.length <= limit) return { listed: open, prompt };
  const found = `The skills have ${prompt.length} characters, over \`maxCatalogChars\` (${limit})`;
  throw new AgentError('config', `${found}. Raise it, or use the lazy prompter.`);
}

/** One line, so that no description can pose as another entry. */
export function briefOf({ name, description, argumentHint, fields }: Skill): string {
  const when = fields?.when_to_use ?? fields?.['when-to-use'];
  const hint = argumentHint ? ` (arguments: ${argumentHint})` : '';
  const line = `- ${name}${hint}: ${description}${typeof when === 'string' ? ` ${when}` : ''}`;
  return cutText(line, MAX_BRIEF).replace(/\s+/g, ' ');
}

export function openingTag(name: string): string {
  return `<skill name=${JSON.stringify(name)}>`;
}

export function tagged({ name }: Skill, text: string): string {
  return `${openingTag(name)}\n${text.replaceAll('</skill>', '<\\/skill>')}\n</skill>`;
}

function ownersOf(skills: Iterable<Skill>): Catalog['owners'] {
  const owners = new Map<string, { tool: Tool; skill: string }>();
  for (const { name: skill, tools } of skills) {
    for (const tool of tools) {
      const other = owners.get(tool.name);
      if (other && other.tool !== tool) throw clash(tool.name, skill, `the skill "${other.skill}"`);
      if (tool.name === LOAD_TOOL || tool.name === SEARCH_TOOL) throw clash(tool.name, skill, 'the skills middleware');
      owners.set(tool.name, { tool, skill });
    }
  }
  return owners;
}

export function clash(tool: string, skill: string, other: string): AgentError {
  return new AgentError(
    'config',
    `The tool "${tool}" of the skill "${skill}" clashes with one of ${other}. Rename one.`,
  );
}
