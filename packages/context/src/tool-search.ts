import {
  checkRange,
  defineTool,
  type Middleware,
  type Scope,
  type Session,
  type Tool,
  textOf,
  type ViewMessage,
} from '@x/agent-base';
import { checkEmbedder } from '@x/agent-base/kit';
import type { EmbedderOption } from '@x/search';
import { z } from 'zod';
import { READ_OUTPUT } from './pruning/read-output.js';
import { indexTools, type ToolIndex } from './tool-index.js';

/** Options of `toolSearch`. */
export interface ToolSearchOptions {
  /** With more tools than this, they are found by search. Default 30. */
  readonly threshold?: number;
  /** Tools that are always offered, as are those that the instructions or a pinned message name. */
  readonly always?: readonly string[];
  /** Matches that one search loads. Default 5. */
  readonly limit?: number;
  /** Past this many loaded tools, those loaded first go. Default 40. */
  readonly maxLoaded?: number;
  /** Tells the model what there is to find, such as "GitHub, Slack and the billing database". */
  readonly hint?: string;
  /** Adds a search by meaning to the search by words. */
  readonly embedder?: EmbedderOption;
}

const NAME = 'search_tools';
const LOADED = 'tool-search.loaded';
const MAX_QUERY = 500;
const MAX_BRIEF = 160;

const loadedIn = (session: Session) => (session.notes.get(LOADED) ?? []) as readonly string[];
const wordsIn = (text: string) => new Set(text.split(/[^\w-]+/));
const areSame = (a: readonly Tool[], b: readonly Tool[]) =>
  a.length === b.length && a.every((tool, i) => tool === b[i]);

/** Past a number of tools, offers a search tool instead of every schema, and then the tools that it finds. */
export function toolSearch(options: ToolSearchOptions = {}): Middleware {
  const { threshold = 30, always = [], limit = 5, maxLoaded = 40, hint, embedder } = options;
  checkEmbedder(embedder);
  checkRange({ threshold }, 0);
  checkRange({ limit }, 1);
  checkRange({ maxLoaded }, limit);
  /** The tools of a run's last step, which outer middleware may have narrowed. */
  const catalogueIn = (local: Scope['local']) => local(search, (): { tools?: readonly Tool[] } => ({}));
  let indexed: { tools: readonly Tool[]; index: Promise<ToolIndex> } | undefined;
  let named = { instructions: '', words: new Set<string>() };

  const pinnedWords = new WeakMap<ViewMessage, Set<string>>();

  /** A loaded skill is pinned, and tells the model to call its tools. */
  function wordsInPins({ messages }: Session): Set<string>[] {
    return messages
      .filter((message) => message.pinned)
      .map((message) => {
        const words = pinnedWords.get(message) ?? wordsIn(textOf(message.content));
        pinnedWords.set(message, words);
        return words;
      });
  }

  const search: Tool = defineTool({
    name: NAME,
    description:
      `You have many more tools than you see${hint ? `, for ${hint}` : ''}. Search them before you decide that ` +
      'something cannot be done. The matches can be called from your next step on.',
    input: z.object({ query: z.string().describe('A few keywords for one action, or the name of a tool.') }),
    annotations: { readOnly: true, internal: true },
    // Each search adds to the note that the one before it wrote.
    serial: true,
    async execute({ query }, { session, note, local, availableTools, signal, warn }) {
      const tools = catalogueIn(local).tools ?? (await availableTools()).filter((tool) => tool !== search);
      if (!indexed || !areSame(indexed.tools, tools)) indexed = { tools, index: indexTools(tools, embedder) };
      const find = await indexed.index;
      const matches = (await find(query.slice(0, MAX_QUERY), { signal, warn })).slice(0, limit);
      if (matches.length === 0) return `None of the ${tools.length} tools matches. Try other words.`;
      const names = matches.map((tool) => tool.name);
      const loaded = [...new Set([...loadedIn(session), ...names])];
      const dropped = loaded.filter((name) => !names.includes(name)).slice(0, Math.max(0, loaded.length - maxLoaded));
      note(
        LOADED,
        loaded.filter((name) => !dropped.includes(name)),
      );
      const brief = ({ description = '' }: Tool) => description.slice(0, MAX_BRIEF).replace(/\s+/g, ' ');
      return `Now available:\n${matches.map((tool) => `- ${tool.name}: ${brief(tool)}`).join('\n')}`;
    },
  });

  return {
    name: 'tool-search',
    tools: [search],
    wrapStep({ tools: offered, session, local, instructions, settings: { toolChoice } }, next) {
      const tools = offered.filter((tool) => tool !== search);
      // Without the search tool, which outer middleware may have taken away, the rest could not be reached.
      if (tools.length <= threshold || tools.length === offered.length) return next({ tools });
      catalogueIn(local).tools = tools;
      if (named.instructions !== instructions) named = { instructions, words: wordsIn(instructions) };
      const fixed = [...always, READ_OUTPUT, typeof toolChoice === 'object' && toolChoice.name];
      const mentions = [named.words, ...wordsInPins(session)];
      const standing = tools.filter(({ name }) => fixed.includes(name) || mentions.some((words) => words.has(name)));
      // In the order of loading, which does not depend on when a source came up.
      const loaded = loadedIn(session).flatMap((name) => tools.find((tool) => tool.name === name) ?? []);
      return next({ tools: [...new Set([search, ...standing, ...loaded])] });
    },
  };
}
