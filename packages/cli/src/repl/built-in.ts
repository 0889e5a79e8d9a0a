import { openSession } from '@x/agent-base';
import { compactSession } from '@x/context';
import { findSession, newSessionId, sessionInfo, sessionTable, summariesIn } from '../state/sessions.js';
import { columnsOf, plural } from '../terminal/text.js';
import type { CliCommand } from './command.js';
import { runGrants } from './grants.js';
import type { Repl } from './repl.js';

const MAX_LISTED = 20;
const KEYS = [
  ['Enter', 'Send. During a run, steer it'],
  ['Alt+Enter', 'New line, as is \\ before Enter'],
  ['Up, Down, Tab', 'Earlier input; complete a command or an @file'],
  ['Esc', 'Interrupt the run'],
  ['Ctrl-O', "Show all of the last call's output"],
  ['Ctrl-C', 'Cancel the run, or clear the line'],
  ['Ctrl-D', 'Leave'],
];

export function builtInCommands(repl: Repl): Record<string, CliCommand> {
  const { terminal, options } = repl;
  const inputRows = [
    options.attachments && ['@file, Ctrl-V', 'Attach a file, or a copied image'],
    options.shell && ['!command', 'Run it yourself; the agent sees the output'],
  ].filter((row) => row !== undefined);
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
        return [
          table([...commands, [''], ...KEYS, ...inputRows]),
          ...(skills.length > 0 ? ['', 'Skills', table(skills)] : []),
        ].join('\n');
      },
    },
    reset: {
      description: 'Start a new session',
      shortcut: 'r',
      run: (_, { signal }) => repl.switchTo(newSessionId(repl.name), signal),
    },
    clear: {
      description: 'Clear the screen, and start a new session',
      run(_, { signal }) {
        if (terminal.screen.isTTY) terminal.screen.clear();
        return repl.switchTo(newSessionId(repl.name), signal);
      },
    },
    output: {
      description: 'Show all of the last result, or with 2, the one before',
      run: (args) => repl.outputs.show(terminal, Number(args || 1)),
    },
    ...optionalCommands(repl),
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
        const { status } = await openSession(agent.store, session);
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

/** The commands that need middleware, which the program may not have. */
function optionalCommands(repl: Repl): Record<string, CliCommand> {
  const { grants, checkpoints } = repl.options;
  const undo = () => import('./undo.js');
  const commands: Record<string, CliCommand> = {};
  if (checkpoints) {
    commands.diff = {
      description: 'Show what this session has changed',
      run: async () => (await undo()).showDiff(repl, checkpoints),
    };
    commands.undo = {
      description: 'Take back the last turn, with its changes to files',
      run: async (_, { signal }) => (await undo()).rewind(repl, checkpoints, 'last', signal),
    };
    commands.rewind = {
      description: 'Go back to before an earlier turn',
      run: async (args, { signal }) => (await undo()).rewind(repl, checkpoints, args, signal),
    };
  }
  if (grants) {
    commands.grants = {
      description: 'List what runs without asking, or: revoke N, revoke all',
      run: (args, { session }) => runGrants(grants, session, args),
    };
  }
  return commands;
}
