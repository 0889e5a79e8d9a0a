import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { AgentError } from '@x/agent-base';
import { PRIVATE_DIRECTORY, PRIVATE_FILE } from '@x/node-kit';
import { deleteSession } from '@x/sessions';
import { DEFAULT_AGENT } from '../agents/roster.js';
import { openProject, type Project, pastedOf, statOf } from '../project/project.js';
import { forgetGrants } from '../state/grants.js';
import { currentSession } from '../state/pointer.js';
import { agentOf, findSession, sessionInfo, sessionTable, summariesIn } from '../state/sessions.js';
import { plural } from '../terminal/text.js';
import { EXIT, type Flags } from './flags.js';
import { listWidth, print, printJson, warn } from './report.js';

const DAY_MS = 24 * 60 * 60_000;
const HELP = `Each agent has one current session in each folder. A message
continues it, and nothing runs in between.

  --list-sessions     List them; * marks the current ones
  --session-info      Show the current one
  --load-session ID   Make another one current
  --reset-session     Make a new one current
  --new-session       Use a new one for this run alone
  --resume            Carry on a run that did not finish

  agent-works sessions delete ID...
  agent-works sessions prune --days 30
  agent-works inspect ID

The first four characters of an id's last part are enough.`;

const isCurrent = (project: Project, id: string): boolean => currentSession(project, agentOf(id)) === id;

const pageOf = ({ state }: Project, id: string): string => join(state, 'pages', `${encodeURIComponent(id)}.html`);

/** A session's page holds its whole transcript, so it goes too. */
async function deleteWithPage(project: Project, id: string): Promise<void> {
  await deleteSession(project.store, id);
  rmSync(pageOf(project, id), { force: true });
  forgetGrants(project, id);
}

/** `--list-sessions`, `--session-info` and `--session-help` */
export async function showSessions(project: Project, agent: string | undefined, flags: Flags): Promise<number> {
  const { store, state } = project;
  if (flags.sessionHelp) print(`${HELP}\nThis folder's sessions are in ${join(state, 'sessions')}`);
  else if (flags.sessionInfo) {
    const name = agent ?? DEFAULT_AGENT;
    const id = flags.loadSession ? await findSession(store, flags.loadSession) : currentSession(project, name);
    if (flags.json) printJson((await summariesIn(store)).find((one) => one.id === id) ?? null);
    else print(id ? await sessionInfo(store, id) : `${name} has no session in this folder yet.`);
  } else {
    const sessions = await summariesIn(store, agent);
    if (flags.json) for (const one of sessions) printJson({ ...one, current: isCurrent(project, one.id) });
    else print(sessionTable(sessions, (id) => (isCurrent(project, id) ? '*' : ' '), listWidth()));
  }
  return EXIT.done;
}

export function listAll(flags: Flags): Promise<number> {
  return showSessions(openProject(), undefined, { json: flags.json });
}

export async function remove(given: readonly string[]): Promise<number> {
  const project = openProject();
  // All are found first, so that a typing error deletes nothing.
  for (const id of new Set(await Promise.all(given.map((one) => findSession(project.store, one))))) {
    await deleteWithPage(project, id);
    print(`Deleted ${id}.`);
  }
  return EXIT.done;
}

/** Spares those that are current, wait for an answer, or are running. */
export async function prune({ days, dryRun }: { days: string; dryRun?: boolean }): Promise<number> {
  if (!/^\d+(\.\d+)?$/.test(days)) throw new AgentError('invalid_input', `--days takes a number, and not "${days}".`);
  const project = openProject();
  const limit = Date.now() - Number(days) * DAY_MS;
  let count = 0;
  for (const { id, status, updatedAt } of await summariesIn(project.store)) {
    if (updatedAt > limit || status === 'paused' || isCurrent(project, id)) continue;
    try {
      if (!dryRun) await deleteWithPage(project, id);
      print(id);
      count++;
    } catch (error) {
      if (!(error instanceof AgentError) || error.code !== 'session_busy') throw error;
      warn(`Kept ${id}, which is running.`);
    }
  }
  if (!dryRun) {
    await (await import('../agents/permissions.js')).checkpointsOf(project).prune(limit);
    prunePasted(project, limit);
  }
  print(`${dryRun ? 'Would delete' : 'Deleted'} ${plural(count, 'session')}.`);
  return EXIT.done;
}

/** A session holds its own copy of an image that was sent. */
function prunePasted(project: Project, before: number): void {
  const folder = pastedOf(project);
  for (const file of statOf(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []) {
    if ((statOf(file)?.mtimeMs ?? before) < before) rmSync(file, { force: true });
  }
}

function checkTarget(file: string): void {
  if (statOf(file)?.isDirectory()) {
    throw new AgentError('invalid_input', `${file} is a folder. Name a file, such as ${join(file, 'session.html')}.`);
  }
  if (!statOf(dirname(file))?.isDirectory()) {
    throw new AgentError('invalid_input', `There is no folder ${dirname(file)}. Make it first, or name another file.`);
  }
}

/** `agent-works inspect [SESSION]` */
export async function inspect(given: string | undefined, { output }: { output?: string }): Promise<number> {
  const project = openProject();
  const { store } = project;
  const target = output === undefined || output === '-' ? undefined : resolve(output);
  if (target) checkTarget(target);
  const id = given === undefined ? (await summariesIn(store))[0]?.id : await findSession(store, given);
  if (id === undefined)
    throw new AgentError('unknown_session', 'This folder has no sessions yet. Send a message first.');
  const [{ renderSession }, { maskOf }] = await Promise.all([import('@x/studio'), import('../project/secrets.js')]);
  const page = await renderSession(store, id, { mask: await maskOf(project).masker() });
  if (output === '-') process.stdout.write(page);
  else {
    const file = target ?? pageOf(project, id);
    // The page holds the whole transcript, so by default it stays where `git add` cannot take it.
    if (output === undefined) mkdirSync(dirname(file), { recursive: true, mode: PRIVATE_DIRECTORY });
    writeFileSync(file, page, { mode: PRIVATE_FILE });
    print(file);
  }
  return EXIT.done;
}
