import { AgentError, defineTool, type Scope, type Tool, toJsonSchema, toolResult } from '@x/agent-base';
import { z } from 'zod';
import { applySkill, paragraphs, templateOf } from '../apply/apply.js';
import type { Skill } from '../skill.js';
import { type Activation, loadedIn, pageOf } from './activate.js';
import { type Catalog, LOAD_TOOL, SEARCH_TOOL } from './catalog.js';
import { filesText, readBundled } from './files.js';

export type Load = (scope: Scope, skill: Skill, args: string) => Promise<Activation>;

/** Pinned text can never be compacted, so a very long skill keeps only its beginning. */
const MAX_PINNED = 100_000;

function takesArguments({ argumentHint, arguments: named, parameters, body }: Skill): boolean {
  return argumentHint !== undefined || named.length > 0 || Boolean(parameters?.length) || body.includes('$ARGUMENTS');
}

/** The tool that gives a skill's details and files. Its schema lists `names`, when the prompt has them all. */
export function loadTool(catalog: Catalog, names: readonly string[] | undefined, load: Load): Tool {
  const input = z.object({
    name: z.string(),
    arguments: z.string().optional().describe('For a skill that takes arguments. Quote values that hold spaces.'),
    file: z.string().optional().describe("A path in the skill's folder, to read instead of the instructions."),
    offset: z.int().min(0).optional().describe('Where to go on in a long text.'),
  });
  // A small model fills in every field that it is shown, so it is shown none that no skill can use.
  const all = [...catalog.byName.values()];
  const shown = input
    .omit({
      ...(!all.some(takesArguments) && { arguments: true }),
      ...(!all.some(({ folder }) => folder) && { file: true }),
    })
    .extend(names ? { name: z.enum(names) } : {});
  return defineTool({
    name: LOAD_TOOL,
    description: "Load a skill's instructions and tools, or read one of its files.",
    input,
    jsonSchema: toJsonSchema(shown),
    annotations: { readOnly: true, internal: true },
    async execute({ name, arguments: args = '', file, offset }, scope) {
      const skill = catalog.byName.get(name);
      const isLoaded = loadedIn(scope.session).has(name);
      // The model may read a user-only skill once the user has loaded it.
      if (!skill || !(skill.modelInvocable || (isLoaded && (file || offset)))) {
        const fix = names ? `The skills are: ${names.join(', ')}.` : `Find one with ${SEARCH_TOOL}.`;
        throw new AgentError('unknown_skill', `There is no skill "${name}" that you can load. ${fix}`);
      }
      if (file) return pageOf(scope, readBundled(skill, file), offset);
      if (offset) {
        const text = args ? applySkill(skill, args).text : templateOf(skill);
        return toolResult(pageOf(scope, text, offset), { pinned: isLoaded && !args && offset < MAX_PINNED });
      }
      const { standing, filled } = await load(scope, skill, args.trim());
      if (standing && !filled) return toolResult(standing, { pinned: true });
      if (standing) scope.nudge(standing, { pinned: true });
      return filled ?? paragraphs(`The skill "${name}" is already loaded: follow it.`, await filesText(skill));
    },
  });
}
