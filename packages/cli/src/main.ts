import { Command, CommanderError, Option } from 'commander';
import { EXIT, type Flags } from './commands/flags.js';
import { version } from './package-files.js';

const EXIT_GRACE_MS = 2000;
const MORE_HELP = `
Examples:
  agent-works                     a conversation
  agent-works "What is in here?"  one answer
  git diff | agent-works "Review this"
  agent-works creator "An agent that sorts my mail"

Exit codes: 0 done, 1 failed, 2 wrong use, 3 paused,
4 stopped at a limit, 130 cancelled.`;

/**
 * Runs the `agent-works` command, and gives its exit code, which the caller must set: the process ends soon after.
 * Each subcommand loads only when it is used.
 */
export async function main(args: string[]): Promise<number> {
  let code: number = EXIT.done;
  const program = define((result) => {
    code = result;
  });
  // A reader that has had enough, such as `head`, is no fault.
  process.stdout.on('error', (error) => {
    if (error.code !== 'EPIPE' && error.code !== 'EIO') throw error;
  });
  try {
    await program.parseAsync(args, { from: 'user' });
    return code;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
    return (await import('./commands/report.js')).reportError(error);
  } finally {
    void exitSoon();
  }
}

/** An agent's module may hold a timer or a connection pool open for ever. A slow reader still gets all the output. */
async function exitSoon(): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) await new Promise((done) => stream.write('', done));
  setTimeout(() => process.exit(), EXIT_GRACE_MS).unref();
}

function define(exit: (code: number) => void): Command {
  const program = new Command('agent-works');
  const flags = (): Flags => program.opts();
  const collect = (value: string, all: string[] = []): string[] => [...all, value];
  const chat = () => import('./commands/chat.js');
  const folder = () => import('./commands/folder.js');
  const sessions = () => import('./commands/sessions.js');
  program
    .exitOverride()
    .hook('preAction', async () => (await import('./state/compile-cache.js')).useCompileCache())
    .showHelpAfterError('See agent-works --help. A message that looks like a command needs quotes.')
    .configureHelp({ minWidthToWrap: 20, subcommandTerm: (command) => command.name() })
    .description('An agent in your terminal. With a message it answers once.')
    .usage('[agent] [message] [options]')
    .argument('[words...]')
    .option('-m, --model <preset/id>', 'default: by the API key in the environment')
    .option('--base-url <url>', 'the address of the model server')
    .option('--header <line>', '"Name: value" for the model server; repeatable', collect)
    .option('--allow <tool>', 'run this tool without asking; repeatable', collect)
    .option('--sandbox', 'run commands in a sandbox, without asking')
    .option('--json', 'write events as lines of JSON')
    .option('--resume', 'carry on a run that did not finish')
    .addOption(new Option('--new-session', 'use a new session for this run alone').conflicts(['loadSession', 'resume']))
    .addOption(new Option('--reset-session', 'start a new session').conflicts(['loadSession', 'newSession', 'resume']))
    .option('--load-session <id>', 'continue another session')
    .option('--list-sessions', 'list the sessions of this folder')
    .option('--session-info', 'show the current session')
    .option('--session-help', 'explain sessions')
    .version(version(), '-v, --version', 'show the version')
    .helpOption('-h, --help', 'show this help')
    .addHelpText('after', MORE_HELP)
    .action(async (words) => exit(await (await chat()).chat(words, flags())));

  const command = (usage: string, summary: string, parent = program): Command =>
    parent.command(usage).description(summary);
  command('list', 'list the agents').action(async () => exit(await (await folder()).list(flags())));
  command('doctor', 'check keys, agents, MCP servers and skills').action(async () =>
    exit(await (await folder()).doctor(flags())),
  );
  command('trust', "let this folder's agents and MCP servers run")
    .option('--revoke', 'take it back')
    .action(async (own) => exit((await folder()).trust(own)));
  command('grants [words...]', 'list what runs without asking, or: revoke N, revoke all').action(async (words) =>
    exit(await (await import('./commands/access.js')).grants(words)),
  );
  command('mcp [words...]', 'list MCP servers, or: login NAME, logout NAME').action(async (words) =>
    exit(await (await import('./commands/access.js')).mcp(words)),
  );
  command('answer <session> <id> <answer>', 'answer a paused run, and carry it on').action(
    async (session, id, answer) => exit(await (await chat()).answer(session, id, answer, flags())),
  );
  const all = command('sessions', 'list, delete or prune sessions').action(async () =>
    exit(await (await sessions()).listAll(flags())),
  );
  command('delete <session...>', 'delete sessions, with their children', all).action(async (ids) =>
    exit(await (await sessions()).remove(ids)),
  );
  command('prune', 'delete old sessions, but none that is current or paused', all)
    .option('--days <n>', 'keep those used in the last n days', '30')
    .option('--dry-run', 'only list them')
    .action(async (own) => exit(await (await sessions()).prune(own)));
  command('inspect [session]', 'write a session as an HTML page')
    .option('-o, --output <file>', 'default: in ~/.agent-works; - is stdout')
    .action(async (session, own) => exit(await (await sessions()).inspect(session, own)));
  command('studio [agent]', 'watch and steer sessions in a browser')
    .option('--store <folder|url>', "a fileStore's folder or a Postgres URL; default: this folder's sessions")
    .option('--port <port>', 'on 127.0.0.1; default: a free one')
    .action(async (agent, own) =>
      exit(await (await import('./commands/studio.js')).studio(agent, { ...flags(), ...own })),
    );
  command('eval [paths...]', 'run cases on agents, with no real effects')
    .option('--agent <name[=model]>', 'an agent of this folder; repeatable', collect)
    .option('--trials <n>', 'runs of each case; default: 1')
    .option('--concurrency <n>', 'trials at once; default: 4')
    .option('--max-usd <n>', 'the most to spend')
    .option('--max-tokens <n>', 'the same in tokens')
    .option('--judge <preset/id>', 'the model of judged checks')
    .option('--baseline <file>', 'compare with it; default: evals/baseline.json')
    .option('--save-baseline', 'write the results to that file')
    .option('--out <folder>', 'for JSON, JUnit and the page; default: in ~/.agent-works')
    .action(async (paths, own) =>
      exit(await (await import('./commands/eval.js')).runEval(paths, { ...flags(), ...own })),
    );
  command('serve [agent]', 'serve an agent or its tools over MCP')
    .option('--tools', 'serve its tools, which needs no model')
    .option('--port <port>', 'use HTTP on 127.0.0.1, with AGENT_WORKS_TOKEN; default: stdio')
    .action(async (agent, own) =>
      exit(await (await import('./commands/serve.js')).serve(agent, { ...flags(), ...own })),
    );
  return program;
}
