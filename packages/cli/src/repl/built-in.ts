import type { Agent, Scope } from '@x/agent-base';
import { compactSession } from '@x/context';
import { findSession, newSessionId, sessionInfo, sessionTable, summariesIn } from '../state/sessions.js';
import type { Terminal } from '../terminal/terminal.js';
import { columnsOf, plural } from '../terminal/text.js';
import type { CliCommand } from './command.js';
import type { CliReplOptions } from './options.js';

const MAX_LISTED = 20;
const KEYS = [
  ['Enter', 'Send. During a run, steer it'],
  ['Alt+Enter', 'New line, as is \\ before Enter'],
  ['Up, Down, Tab', 'Earlier input; complete a command'],
  ['Ctrl-C', 'Cancel the run, or clear the line'],
  ['Ctrl-D', 'Leave'],
];

/** What the built-in commands use of a running REPL. */
interface Repl {
  readonly options: CliReplOptions;
  readonly terminal: Terminal;
  readonly commands: ReadonlyMap<string, CliCommand>;
  readonly name: string;
  readonly session: string;
  agent: Agent;
  hasLeft: boolean;
  send(input: string | undefined, signal: AbortSignal): Promise<void>;
  switchTo(session: string, signal: AbortSignal): Promise<void>;
  modelId(signal: AbortSignal): Promise<string>;
  look<T>(signal: AbortSignal, read: (scope: Scope) => T | Promise<T>): Promise<T>;
}

export function builtInCommands(repl: Repl): Record<string, CliCommand> {
  const { terminal, options } = repl;
  const table = (rows: string[][]): string => columnsOf(rows, terminal.screen.columns);
  /** The ids as they were last listed, so that a number means what the user saw. */
  let numbered: string[] = [];

  async function list(): Promise<string> {
    const all = await summariesIn(repl.agent.store, options.name);
    const shown = all.slice(0, MAX_LISTED);
    numbered = shown.map(({ id }) => id);
    const markOf = (id: string, index: number): string => `${index + 1}${id === repl.session ? '*' : ' '}`.padStart(3);
    const more = all.length > shown.length ? `\n… and ${plural(all.length - shown.length, 'older one')}` : '';
    return sessionTable(shown, markOf, terminal.screen.columns) + more;
  }

  return {
    help: {
      description: 'List commands, skills and keys',
      run() {
        const commands = [...repl.commands].map(([name, { description, shortcut }]) => [
          `/${name}`,
          shortcut ? `${description} (Alt+${shortcut.toUpperCase()})` : description,
        ]);
        const skills = (options.skills ?? [])
          .filter((skill) => skill.userInvocable)
          .map(({ name, description }) => [`/${name}`, description]);
        return [table([...commands, [''], ...KEYS]), ...(skills.length > 0 ? ['', 'Skills', table(skills)] : [])].join(
          '\n',
        );
      },
    },
    reset: {
      description: 'Start a new session',
      shortcut: 'r',
      run: (_, { signal }) => repl.switchTo(newSessionId(repl.name), signal),
    },
    sessions: { description: 'List sessions', run: list },
    load: {
      description: 'Load a session by number or id',
      shortcut: 'l',
      async run(args, { agent, signal, print }) {
        if (!args) print(await list());
        const given =
          args || (numbered.length > 0 && (await terminal.read({ question: 'Load which? ', signal }))?.trim());
        if (!given) return;
        const id = (/^\d{1,2}$/.test(given) && numbered[Number(given) - 1]) || given;
        await repl.switchTo(await findSession(agent.store, id, options.name), signal);
      },
    },
    info: {
      description: 'Show the session and its cost',
      shortcut: 'i',
      run: (_, { agent, session }) => sessionInfo(agent.store, session),
    },
    resume: {
      description: 'Carry on a run that did not finish',
      async run(_, { agent, session, signal }) {
        const { status } = await agent.session(session);
        return status === 'new' || status === 'completed'
          ? 'There is nothing to resume.'
          : repl.send(undefined, signal);
      },
    },
    compact: {
      description: 'Summarise; say what to keep',
      async run(args, { agent, session, signal }) {
        terminal.screen.status('Summarising');
        const done = await compactSession(agent, session, { signal, instructions: args || undefined });
        return done
          ? `Compacted from about ${done.before} tokens to ${done.after}.`
          : 'There is too little to compact.';
      },
    },
    model: {
      description: 'Show it, or switch: PRESET/ID [URL]',
      async run(args, { signal }) {
        const [model, baseURL] = args.split(/\s+/);
        if (model && !options.withModel) return 'This program cannot switch models.';
        if (model && options.withModel) repl.agent = await options.withModel(model, baseURL);
        return `Model: ${await repl.modelId(signal)}`;
      },
    },
    tools: {
      description: 'List the tools',
      async run(_, { signal }) {
        terminal.screen.status('Listing tools');
        const tools = await repl.look(signal, (scope) => scope.availableTools());
        return table(tools.map(({ name, description }) => [name, description])) || 'This agent has no tools.';
      },
    },
    exit: {
      description: 'Leave',
      run() {
        repl.hasLeft = true;
      },
    },
  };
}
