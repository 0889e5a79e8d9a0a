import { DEFAULT_AGENT } from '../agents/roster.js';
import { openProject } from '../project/project.js';
import { surroundingsOf } from '../project/surroundings.js';
import { trustIn } from '../project/trust.js';
import { runGrants } from '../repl/grants.js';
import { grantStore } from '../state/grants.js';
import { currentSession } from '../state/pointer.js';
import { EXIT } from './flags.js';
import { openConsole } from './once.js';
import { print } from './report.js';

/** `agent-works grants [revoke N…]`: those of the folder, and of the assistant's current session. */
export async function grants(words: readonly string[]): Promise<number> {
  const project = openProject();
  print(await runGrants(grantStore(project), currentSession(project, DEFAULT_AGENT), words.join(' ')));
  return EXIT.done;
}

/** `agent-works mcp [login NAME | logout NAME]` */
export async function mcp(words: readonly string[]): Promise<number> {
  const project = openProject();
  const { hub } = await surroundingsOf(project, trustIn(project) === true);
  const { terminal, asks } = openConsole({});
  const { runMcp } = await import('../repl/mcp.js');
  try {
    const said = await runMcp(hub, words.join(' '), {
      signal: new AbortController().signal,
      print: (text) => terminal.say(text),
      ask: async (question, signal) => (asks ? terminal.read({ question, signal }) : undefined),
    });
    terminal.close();
    print(said.replaceAll('/mcp login', 'agent-works mcp login'));
    return EXIT.done;
  } finally {
    terminal.close();
    await hub?.close();
  }
}
