import { AgentError, type Json, openSession } from '@x/agent-base';
import { tryParseJson } from '@x/agent-base/kit';
import type { Launched, LaunchOptions } from '../agents/launch.js';
import { chooseModel } from '../agents/model.js';
import { DEFAULT_AGENT, rosterOf } from '../agents/roster.js';
import { openProject, type Project } from '../project/project.js';
import { settleTrust, trustIn } from '../project/trust.js';
import { currentSession, setCurrentSession } from '../state/pointer.js';
import { agentOf, findSession, newSessionId } from '../state/sessions.js';
import { EXIT, type Flags } from './flags.js';
import { type Console, openConsole, runOnce } from './once.js';
import { pipedInput } from './piped-input.js';
import { print, warn } from './report.js';

/** `agent-works [agent] [message]` */
export async function chat(words: readonly string[], flags: Flags): Promise<number> {
  const project = openProject();
  const first = words[0]?.toLowerCase() ?? '';
  const named = rosterOf(project, false).has(first) ? first : undefined;
  const said = words.slice(named ? 1 : 0);
  const waitsForInput = said.at(-1) === '-';
  const message = said.slice(0, waitsForInput ? -1 : undefined).join(' ');
  if (flags.listSessions || flags.sessionInfo || flags.sessionHelp) {
    return (await import('./sessions.js')).showSessions(project, named, flags);
  }
  const loaded =
    flags.loadSession === undefined ? undefined : await findSession(project.store, flags.loadSession, named);
  const name = named ?? (loaded ? agentOf(loaded) : DEFAULT_AGENT);
  const chosen = loaded ?? (flags.resetSession ? newSessionId(name) : undefined);
  if (chosen && said.length === 0 && !flags.resume) {
    setCurrentSession(project, name, chosen);
    print(`${name} now continues ${loaded ? chosen : `a new session, ${chosen}`}.`);
    return EXIT.done;
  }

  const console = openConsole(flags);
  const hasOwnModel = trustIn(project) && rosterOf(project, true).get(name)?.source !== 'bundled';
  if (!named && !loaded && !flags.resume && !hasOwnModel && !chooseModel(flags)) {
    return (await import('./tour.js')).tour(message, flags);
  }
  const isInteractive = said.length === 0 && !flags.resume && console.asks && console.streams;
  const piped = isInteractive || flags.resume ? Promise.resolve('') : pipedInput(waitsForInput || message === '');
  // Read while the agent loads. A failure is thrown where it is awaited.
  piped.catch(() => {});
  return withAgent(project, { name, isInteractive }, console, async (launched) => {
    const agent = await launched.create(flags);
    const input = [message, await piped].filter((part) => part.trim()).join('\n\n') || undefined;
    if (flags.resume && input) throw new AgentError('invalid_input', '--resume takes no message.');
    if (!input && !isInteractive && !flags.resume) {
      throw new AgentError(
        'invalid_input',
        'Give a message, such as: agent-works "Hello". A conversation needs a terminal.',
      );
    }
    const current = currentSession(project, name);
    const session = chosen ?? (flags.newSession ? undefined : current) ?? newSessionId(name);
    if (session !== current && !flags.newSession) setCurrentSession(project, name, session);
    if (flags.resume && ['new', 'completed'].includes((await openSession(agent.store, session)).status)) {
      throw new AgentError('invalid_input', `There is nothing to resume in ${session}.`);
    }
    if (!isInteractive) {
      // Only the user's own words can attach a file, and not what was piped in.
      const attached = /@|\.(?:png|jpe?g|gif|webp)/i.test(message)
        ? await (await import('../project/attachments.js')).attachmentsOf(project).attach(message, warn)
        : [];
      const { grants } = launched.permissions;
      return runOnce(console, { project, agent, session, grants, input: input && [input, ...attached] });
    }
    await (await import('./converse.js')).converse(launched, agent, session, flags);
    return EXIT.done;
  });
}

/** `agent-works answer SESSION ID ANSWER` */
export async function answer(given: string, id: string, text: string, flags: Flags): Promise<number> {
  const project = openProject();
  const session = await findSession(project.store, given);
  const console = openConsole(flags);
  return withAgent(project, { name: agentOf(session) }, console, async (launched) => {
    const agent = await launched.create(flags);
    const { grants } = launched.permissions;
    const stored = await openSession(agent.store, session);
    const question = stored.questions.find((one) => one.id === id);
    const approval = stored.approvals.find((one) => one.id === id);
    // The command's own grants stand for the kernel's, so that they can be listed and revoked.
    const isAlways = text === 'allow-always' && !question && (approval || stored.answerTo(id) === 'allow-once');
    await agent.answer(
      session,
      id,
      isAlways ? 'allow-once' : question && question.kind !== 'question' ? parseAnswer(text) : text,
    );
    const given = isAlways && approval ? await grants.missing(session, approval) : undefined;
    for (const grant of given ?? []) await grants.add({ ...grant, session });
    const { status, text: earlier } = await openSession(agent.store, session);
    if (status !== 'completed' || !console.streams) return runOnce(console, { project, agent, session, grants });
    // The same answer was given before, and nothing is left to stream.
    print(earlier);
    return EXIT.done;
  });
}

function parseAnswer(text: string): Json {
  const answer = tryParseJson(text) as Json | undefined;
  if (answer !== undefined) return answer;
  throw new AgentError('invalid_input', `This question takes JSON, such as '{"action":"decline"}'.`);
}

async function withAgent(
  project: Project,
  which: Pick<LaunchOptions, 'name' | 'isInteractive'>,
  { terminal, asks, flags }: Console,
  work: (launched: Launched) => Promise<number>,
): Promise<number> {
  let launched: Launched;
  try {
    const trusted = await settleTrust(project, terminal, asks);
    if (trusted === 'left') return EXIT.cancelled;
    const { launch } = await import('../agents/launch.js');
    launched = await launch(project, {
      ...which,
      trusted,
      sandbox: flags.sandbox,
      allow: flags.allow,
      warn: (text) => terminal.say(text, 'yellow'),
    });
  } finally {
    terminal.close();
  }
  return work(launched).finally(launched.close);
}
