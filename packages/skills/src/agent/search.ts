import { defineTool, type Tool } from '@x/agent-base';
import type MiniSearch from 'minisearch';
import { z } from 'zod';
import type { Skill } from '../skill.js';
import { briefOf, LOAD_TOOL, SEARCH_TOOL } from './catalog.js';

const PAGE = 10;

async function indexOf(skills: readonly Skill[]): Promise<MiniSearch> {
  const { default: Index } = await import('minisearch');
  const index = new Index({
    fields: ['name', 'brief'],
    searchOptions: { boost: { name: 3 }, prefix: (term) => term.length > 3, fuzzy: 0.15 },
  });
  await index.addAllAsync(
    skills.map((skill, id) => ({ id, name: skill.name, brief: briefOf(skill) })),
    { chunkSize: 250 },
  );
  return index;
}

/** The tool that finds the skills which the prompt has no room for. Its index is built on first use. */
export function searchTool(skills: readonly Skill[]): Tool {
  let index: Promise<MiniSearch> | undefined;
  return defineTool({
    name: SEARCH_TOOL,
    description: `Find skills by name or by words for the task. Load one with ${LOAD_TOOL}.`,
    input: z.object({
      query: z.string().max(1000),
      offset: z.int().min(0).optional().describe('How many matches to skip.'),
    }),
    annotations: { readOnly: true },
    async execute({ query, offset = 0 }) {
      index ??= indexOf(skills);
      const phrase = query.trim().toLowerCase();
      const matches = new Set([
        ...skills.filter(({ name }) => name.toLowerCase() === phrase),
        ...(await index).search(query).flatMap(({ id }) => skills[id] ?? []),
        // Chinese and Japanese have no spaces for the index to split at.
        ...skills.filter(({ name, description }) => `${name} ${description}`.toLowerCase().includes(phrase)),
      ]);
      const lines = [...matches].slice(offset, offset + PAGE).map(briefOf);
      const left = matches.size - offset - PAGE;
      if (left > 0) lines.push(`[${left} more: narrow the query, or pass offset ${offset + PAGE}.]`);
      return lines.join('\n') || 'No skill matches. Try other words.';
    },
  });
}
