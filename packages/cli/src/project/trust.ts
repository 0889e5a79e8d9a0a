import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '@x/agent-base';
import { readRecord, writeRecord } from '../state/records.js';
import type { Terminal } from '../terminal/terminal.js';
import { findModules } from './modules.js';
import { digest, has, type Project, statOf } from './project.js';

export const MCP_FILE = '.mcp.json';
const MAX_MCP_BYTES = 1_000_000;

const fileOf = ({ state }: Project): string => join(state, 'trust.json');

/** What a decision is about: this very folder, with these servers. */
function stampOf({ root, identity }: Project): string {
  const file = join(root, MCP_FILE);
  const stats = statOf(file);
  return `${identity}:${stats?.isFile() && stats.size <= MAX_MCP_BYTES ? digest(readFileSync(file)) : ''}`;
}

/** The user's decision, or nothing if there is none that still holds. */
export function trustIn(project: Project): boolean | undefined {
  const { stamp, trusted } = readRecord(fileOf(project));
  return stamp !== undefined && stamp === stampOf(project) ? trusted === true : undefined;
}

export function setTrust(project: Project, trusted: boolean | undefined, stamp = stampOf(project)): void {
  if (trusted === undefined) rmSync(fileOf(project), { force: true });
  else writeRecord(fileOf(project), { path: project.root, stamp, trusted });
}

/** The files that would run code or start servers. */
export function needsTrust(project: Project): string[] {
  return [...(has(project, MCP_FILE) ? [MCP_FILE] : []), ...findModules(project).map(({ file }) => file)];
}

/** Asks once if somebody is there, and otherwise says what is left out. */
export async function settleTrust(project: Project, terminal: Terminal, asks: boolean): Promise<boolean | 'left'> {
  const decided = trustIn(project);
  const files = decided ? [] : needsTrust(project);
  if (files.length === 0) return decided === true;
  if (!asks || decided === false) {
    const why = 'This folder is not trusted, or its servers have changed';
    terminal.say(`${why}. Not loaded: ${files.join(', ')}. To load them, run: agent-works trust`, 'yellow');
    return false;
  }
  const stamp = stampOf(project);
  terminal.say(`${project.root} has files that run code as you:`, 'bold');
  for (const file of files) terminal.say(`  ${file}`);
  if (files.includes(MCP_FILE)) terminal.say(await serversAsWritten(project), 'dim');
  const { confirm } = await import('../terminal/questions.js');
  const trusted = await confirm(terminal, 'Trust this folder?');
  if (trusted === undefined) return 'left';
  setTrust(project, trusted, stamp);
  return trusted;
}

/** As written, since filling in its variables and `envFile` would already be acting on it. */
async function serversAsWritten(project: Project): Promise<string> {
  const { readConfined } = await import('./files.js');
  const text = await readConfined(project, MCP_FILE, 4000).catch((error) => `Read it yourself: ${messageOf(error)}`);
  return `${MCP_FILE}: ${text.replace(/\s+/g, ' ').trim()}`;
}
