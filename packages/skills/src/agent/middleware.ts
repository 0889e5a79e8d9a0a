import {
  AgentError,
  checkRange,
  type InputContext,
  type Middleware,
  type Part,
  type Scope,
  type Tool,
  toolResult,
} from '@x/agent-base';
import { checkEmbedder, checkOptions } from '@x/agent-base/kit';
import type { EmbedderOption } from '@x/search';
import { COMMAND, resolveSkill } from '../apply/resolve.js';
import type { Skill, SkillProblem } from '../skill.js';
import { type Activation, activate, announceChanges, loadedIn, record } from './activate.js';
import { buildCatalog, type Catalog, type CatalogOptions, clash } from './catalog.js';
import { loadTool } from './load-tool.js';
import { searchTool } from './search.js';
import { covers, forbids } from './tool-rules.js';

/** What `loadSkills` or `watchSkills` gives. `skills` is read before each step: replace the list to change it. */
export interface SkillSource<Context = unknown> {
  readonly skills: readonly Skill<Context>[];
  readonly problems?: readonly SkillProblem[];
  settle?(): Promise<void>;
}

/** Options of `skills`. */
export interface SkillsOptions extends CatalogOptions {
  /** Whether input such as `/name args` loads a skill. Default true. */
  readonly commands?: boolean;
  /** Adds a search by meaning, where the skills are too many to list. */
  readonly embedder?: EmbedderOption;
}

/** How often a skill was loaded, and by whom. */
export interface SkillUsage {
  readonly user: number;
  readonly model: number;
}

/** What `skills` gives: middleware that also counts loads. */
export interface SkillsMiddleware<Context = unknown> extends Middleware<Context> {
  /** The loads in this process, by the skill's name. */
  usage(): ReadonlyMap<string, SkillUsage>;
}

/** A catalogue with its tools, which keep their identity so that the kernel encodes them once. */
interface Offer extends Catalog {
  readonly lists: readonly (readonly Skill[])[];
  readonly tools: readonly Tool[];
  /** For a session in which the user has loaded a skill that the model's list of names lacks. */
  readonly wideTools: readonly Tool[];
}

const MAX_CHOICES = 20;

/** Gives an agent skills. Of two with one name, the later wins. */
export function skills<Context = unknown>(
  from: SkillSource<Context> | readonly (Skill<Context> | SkillSource<Context>)[],
  options: SkillsOptions = {},
): SkillsMiddleware<Context> {
  checkOptions('skills()', options, ['prompter', 'maxCatalogChars', 'commands', 'embedder']);
  checkEmbedder(options.embedder);
  checkRange({ maxCatalogChars: options.maxCatalogChars }, 0);
  const sources = sourcesOf([from].flat() as (Skill | SkillSource)[]);
  const isFull = options.prompter === 'full';
  const usage = new Map<string, SkillUsage>();
  const reported = new WeakSet<object>();
  /** A step keeps the set of skills that it began with. */
  const offers = new WeakMap<Scope, Offer>();
  let latest = build();

  async function load(scope: Scope, skill: Skill, args: string, by: keyof SkillUsage): Promise<Activation> {
    const activation = await activate(scope, skill, args, isFull && skill.modelInvocable);
    const counts = usage.get(skill.name) ?? { user: 0, model: 0 };
    usage.set(skill.name, { ...counts, [by]: counts[by] + 1 });
    scope.emit('skill-loaded', { name: skill.name, by });
    return activation;
  }

  function build(): Offer {
    const lists = sources.map((source) => source.skills);
    const catalog = buildCatalog(lists.flat(), options);
    const { open, listed } = catalog;
    const isWhole = listed.length === open.length;
    const loader = (names?: string[]): Tool => loadTool(catalog, names, (...call) => load(...call, 'model'));
    const others = [
      ...(isWhole ? [] : [searchTool(open, options.embedder)]),
      ...(isFull ? open.flatMap(({ tools }) => tools) : []),
    ];
    const wideTools = [...new Set([loader(), ...others])];
    const needsLoader = open.some((skill) => !isFull || skill.folder || skill.phases || skill.allowedTools.length > 0);
    const narrow = needsLoader ? [loader(open.map(({ name }) => name))] : [];
    return { ...catalog, lists, wideTools, tools: isWhole ? [...new Set([...narrow, ...others])] : wideTools };
  }

  async function refresh(scope: Scope): Promise<Offer> {
    for (const source of sources) {
      if (source.settle) await source.settle();
      if (!source.problems || reported.has(source.problems)) continue;
      reported.add(source.problems);
      for (const { severity, file, message } of source.problems) {
        if (severity === 'error') scope.warn('skill_not_loaded', `${file}: ${message}`);
      }
    }
    if (sources.some((source, index) => source.skills !== latest.lists[index])) latest = build();
    return latest;
  }

  /** The same for a step's instructions and its tools, whichever the kernel asks for first. */
  async function offerFor(scope: Scope): Promise<Offer> {
    const offer = offers.get(scope) ?? (await refresh(scope));
    offers.set(scope, offer);
    return offer;
  }

  async function command(input: InputContext, content: readonly Part[]): Promise<readonly Part[]> {
    const line = content.find((part) => part.type === 'text')?.text ?? '';
    // A child's input is written by a model, which must not start what only users may.
    if (options.commands === false || input.path !== undefined || !COMMAND.test(line)) return content;
    const match = resolveSkill([...(await refresh(input)).byName.values()], line);
    if (match.type === 'none') return content;
    if (match.type === 'ambiguous') {
      const more = match.choices.length > MAX_CHOICES ? ` and ${match.choices.length - MAX_CHOICES} more` : '';
      const choices = match.choices.slice(0, MAX_CHOICES).join(', ') + more;
      throw new AgentError('ambiguous_skill', `Several skills match that name. Choose one of: ${choices}.`);
    }
    const { standing, filled } = await load(input, match.skill, match.args, 'user');
    if (standing) input.nudge(standing, { pinned: true });
    return [
      ...content,
      { type: 'text', text: `\n\n${filled ?? `Use the skill "${match.skill.name}" for this request.`}` },
    ];
  }

  return {
    name: 'skills',
    usage: () => new Map(usage),
    instructions: async (scope) => (await offerFor(scope)).prompt,
    async tools(scope) {
      const offer = await offerFor(scope);
      const loaded = [...loadedIn(scope.session).keys()].flatMap((name) => offer.byName.get(name) ?? []);
      const own = loaded.some((skill) => !skill.modelInvocable) ? offer.wideTools : offer.tools;
      return loaded.length > 0 ? [...new Set([...own, ...loaded.flatMap(({ tools }) => tools)])] : own;
    },
    async wrapInput(input, next) {
      for (const [name, loaded] of loadedIn(input.session)) {
        if (loaded.current) record(input, name, { ...loaded, current: false });
      }
      // Inner middleware may redact or drop the input, and the arguments must come from what is left.
      return command(input, await next());
    },
    async wrapStep(step, next) {
      const offer = offers.get(step) ?? latest;
      // The kernel would find a clash only once the skill was loaded, and the session could then not go on.
      for (const tool of offer.owners.size > 0 ? step.tools : []) {
        const owner = offer.owners.get(tool.name);
        if (owner && owner.tool !== tool) throw clash(tool.name, owner.skill, 'the agent');
      }
      await announceChanges(step, offer);
      return next();
    },
    wrapTool(call, next) {
      const active = [...loadedIn(call.session)].flatMap(
        ([name, { current }]) => (current && latest.byName.get(name)) || [],
      );
      for (const { name, disallowedTools } of active) {
        const rule = disallowedTools?.find((one) => forbids(one, call));
        if (rule) return toolResult(`The skill "${name}" forbids ${rule} for this request.`, { status: 'denied' });
      }
      const isAllowed = ({ trusted, allowedTools }: Skill): boolean =>
        trusted && allowedTools.some((rule) => covers(rule, call));
      return !call.approval && active.some(isAllowed) ? next({ approval: 'skip' }) : next();
    },
  };
}

/** Joins neighbouring skills into one source, so that a step does not look at each. */
function sourcesOf(items: readonly (Skill | SkillSource)[]): SkillSource[] {
  const sources: SkillSource[] = [];
  let run: Skill[] | undefined;
  for (const item of items) {
    if (Array.isArray((item as SkillSource)?.skills)) {
      sources.push(item as SkillSource);
      run = undefined;
    } else if (Array.isArray((item as Skill)?.allowedTools)) {
      if (!run) {
        run = [];
        sources.push({ skills: run });
      }
      run.push(item as Skill);
    } else {
      throw new AgentError(
        'config',
        'Give skills() what defineSkill(), await loadSkills() or await watchSkills() returns.',
      );
    }
  }
  return sources;
}
