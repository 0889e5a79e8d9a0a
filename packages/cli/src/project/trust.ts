import { rmSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { isRecord, messageOf } from '@x/agent-base';
import { readRecord, writeRecord } from '../state/records.js';
import type { Terminal } from '../terminal/terminal.js';
import { type Code, codeOf, MCP_FILE, needsTrust } from './code.js';
import { findUp, identityOf, type Project, stateOf } from './project.js';

const MAX_NAMED = 10;

/** What the user decided about a folder, and the files that are new or have changed since. */
interface Decision {
  readonly trusted: boolean;
  readonly changed: readonly string[];
}

const fileOf = (home: string, folder: string): string => join(stateOf(home, folder), 'trust.json');

/** The decisions about this folder and those above it in its repository, the nearest first. */
function decisionsOn(project: Project): Decision[] {
  let current: Code | undefined;
  return project.folders.toReversed().flatMap((folder) => {
    const { stamp, trusted, code } = readRecord(fileOf(project.home, folder));
    const identity = `${identityOf(folder)}:`;
    if (typeof stamp !== 'string' || !stamp.startsWith(identity)) return [];
    // A record with no `code` has the digest of .mcp.json at the end of its stamp, and covers only that file.
    const seen = isRecord(code) ? code : { [join(folder, MCP_FILE)]: stamp.slice(identity.length) };
    current ??= codeOf(project);
    const changed = Object.entries(current).filter(([file, digest]) => seen[file] !== digest);
    return { trusted: trusted === true, changed: changed.map(([file]) => relative(project.root, file)) };
  });
}

const holding = (decisions: readonly Decision[]): boolean | undefined =>
  decisions.find(({ changed }) => changed.length === 0)?.trusted;

/** The user's decision, or nothing if there is none that covers all the code that would run. */
export function trustIn(project: Project): boolean | undefined {
  return holding(decisionsOn(project));
}

export function setTrust(project: Project, trusted: boolean, code = codeOf(project)): void {
  const { home, root } = project;
  writeRecord(fileOf(home, root), { path: root, stamp: `${project.identity}:`, trusted, code });
}

/** Also forgets the decisions about the folders above, which would otherwise still hold here. */
export function revokeTrust({ home, folders }: Project): void {
  for (const folder of folders) rmSync(fileOf(home, folder), { force: true });
}

/** Asks once if somebody is there, and otherwise says what is left out. */
export async function settleTrust(project: Project, terminal: Terminal, asks: boolean): Promise<boolean | 'left'> {
  const decisions = decisionsOn(project);
  const decided = holding(decisions);
  const files = decided ? [] : needsTrust(project);
  if (files.length === 0) return decided === true;
  const changed = decided === undefined && decisions[0]?.trusted ? decisions[0].changed : [];
  const more = changed.length > MAX_NAMED ? ` and ${changed.length - MAX_NAMED} more` : '';
  const lapse =
    changed.length > 0 &&
    `New or changed since you trusted this folder: ${changed.slice(0, MAX_NAMED).join(', ')}${more}`;
  if (!asks || decided === false) {
    const why = lapse || 'This folder is not trusted';
    terminal.say(`${why}. Not run: ${files.join(', ')}. To let them run: agent-works trust`, 'yellow');
    return false;
  }
  const code = codeOf(project);
  terminal.say(`${project.root} has files that run code as you:`, 'bold');
  for (const file of files) terminal.say(`  ${file}`);
  for (const config of findUp(project, MCP_FILE)) terminal.say(await serversAsWritten(project, config), 'dim');
  if (lapse) terminal.say(lapse, 'yellow');
  const { confirm } = await import('../terminal/questions.js');
  const trusted = await confirm(terminal, 'Trust this folder?');
  if (trusted === undefined) return 'left';
  setTrust(project, trusted, code);
  return trusted;
}

/** As written, since filling in its variables and `envFile` would already be acting on it. */
async function serversAsWritten(project: Project, config: string): Promise<string> {
  const { readConfined } = await import('./files.js');
  const text = await readConfined({ ...project, root: dirname(config) }, MCP_FILE, 4000).catch(
    (error) => `Read it yourself: ${messageOf(error)}`,
  );
  return `${relative(project.root, config)}: ${text.replace(/\s+/g, ' ').trim()}`;
}
