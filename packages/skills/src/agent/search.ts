import { defineTool, type Tool } from '@x/agent-base';
import type { EmbedderOption } from '@x/search';
import type { Catalog } from '@x/search/kit';
import { z } from 'zod';
import type { Skill } from '../skill.js';
import { briefOf, LOAD_TOOL, SEARCH_TOOL } from './catalog.js';

const PAGE = 10;

async function indexOf(skills: readonly Skill[], embedder: EmbedderOption | undefined): Promise<Catalog> {
  const { createCatalog } = await import('@x/search/kit');
  const items = skills.map((skill) => ({ name: skill.name, description: briefOf(skill).slice(skill.name.length + 3) }));
  return createCatalog(items, embedder);
}

/** The tool that finds the skills which the prompt has no room for. Its index is built on first use. */
export function searchTool(skills: readonly Skill[], embedder?: EmbedderOption): Tool {
  let index: Promise<Catalog> | undefined;
  return defineTool({
    name: SEARCH_TOOL,
    description: `Find skills by name or by words for the task. Load one with ${LOAD_TOOL}.`,
    input: z.object({
      query: z.string().max(1000),
      offset: z.int().min(0).optional().describe('How many matches to skip.'),
    }),
    annotations: { readOnly: true, internal: true },
    async execute({ query, offset = 0 }, { signal, warn }) {
      index ??= indexOf(skills, embedder);
      const ranked = await (await index)(query, { signal, warn });
      const phrase = query.trim().toLowerCase();
      const matches = new Set([
        ...skills.filter(({ name }) => name.toLowerCase() === phrase),
        ...ranked.map((at) => skills[at] as Skill),
        // A part of a word, or only words that are too common to be indexed.
        ...skills.filter(({ name, description }) => `${name} ${description}`.toLowerCase().includes(phrase)),
      ]);
      const lines = [...matches].slice(offset, offset + PAGE).map(briefOf);
      const left = matches.size - offset - PAGE;
      if (left > 0) lines.push(`[${left} more: narrow the query, or pass offset ${offset + PAGE}.]`);
      return lines.join('\n') || 'No skill matches. Try other words.';
    },
  });
}
