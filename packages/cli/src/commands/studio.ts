import { once } from 'node:events';
import { resolve } from 'node:path';
import { AgentError, type SessionStore } from '@x/agent-base';
import { createMemory } from '@x/memory';
import { fileStore, postgresStore } from '@x/sessions';
import { type StudioAgent, startStudio } from '@x/studio';
import type { Launched } from '../agents/launch.js';
import { choiceOf, chooseModel, requireModel } from '../agents/model.js';
import { openProject, type Project, statOf } from '../project/project.js';
import { maskOf } from '../project/secrets.js';
import { settleTrust } from '../project/trust.js';
import { agentOf, newSessionId } from '../state/sessions.js';
import { Terminal } from '../terminal/terminal.js';
import { EXIT, type Flags } from './flags.js';
import { print, warn } from './report.js';

export interface StudioFlags extends Flags {
  readonly store?: string;
  readonly port?: string;
}

/** `agent-works studio [agent]`. It returns when it is stopped. */
export async function studio(given: string | undefined, flags: StudioFlags): Promise<number> {
  const { port = '0' } = flags;
  if (!/^\d+$/.test(port) || Number(port) > 65_535) {
    throw new AgentError('invalid_input', `--port takes a number up to 65535, and not "${port}".`);
  }
  const own = openProject();
  const { store, place } = openStore(own, flags.store);
  const project = { ...own, store };
  const launched = given === undefined ? undefined : await launchAgent(project, given.toLowerCase(), flags);
  try {
    const server = await startStudio({
      store,
      place,
      port: Number(port),
      mask: await maskOf(project).masker(),
      agent: launched && (await studioAgent(launched, flags)),
      memory: createMemory({ store }),
      toCase: async (...args) => (await import('@x/evals')).caseFromSession(...args),
    });
    const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
    warn(`The studio shows ${place}${launched ? `, with ${launched.name}` : ''}. Ctrl-C stops it. Open:`);
    print(server.url);
    await stopped;
    await server.close();
    return EXIT.done;
  } finally {
    await launched?.close();
  }
}

function openStore(project: Project, given: string | undefined): { store: SessionStore; place: string } {
  if (given === undefined) return { store: project.store, place: `the sessions of ${project.root}` };
  if (/^postgres(ql)?:\/\//i.test(given)) {
    // Without the user, the password and the query.
    const where = given.slice(given.lastIndexOf('@') + 1).replace(/^\w+:\/\/|\?.*/gs, '');
    return { store: postgresStore(given), place: `the sessions in Postgres at ${where}` };
  }
  if (!statOf(given)?.isDirectory()) {
    // A mistyped URL may hold a password, so it is not repeated.
    const which = /[:=]/.test(given) ? '' : ` There is no folder ${resolve(given)}.`;
    throw new AgentError('invalid_input', `--store takes the folder of a fileStore, or a postgres:// URL.${which}`);
  }
  return { store: fileStore(given), place: `the sessions in ${resolve(given)}` };
}

async function launchAgent(project: Project, name: string, { allow }: Flags): Promise<Launched> {
  const trusted = (await settleTrust(project, new Terminal(process.stdin, process.stderr), false)) === true;
  return (await import('../agents/launch.js')).launch(project, { name, trusted, allow, warn });
}

async function studioAgent({ name, definition, options }: Launched, flags: Flags): Promise<StudioAgent> {
  return {
    options: await options(flags),
    label: name,
    owns: (session) => agentOf(session) === name,
    newSession: () => newSessionId(name),
    resolveModel: (model) => requireModel(chooseModel(choiceOf(model, flags, definition))),
  };
}
