import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { messageOf } from '@x/agent-base';
import type { McpHub } from '@x/mcp-hub';
import { userHome } from '../state/home.js';
import { oauthOf } from '../state/tokens.js';
import { MCP_FILE } from './code.js';
import { decodeText } from './decode.js';
import { readConfined } from './files.js';
import { findUp, type Project, statOf } from './project.js';
import { type ProjectSkills, skillsOf } from './skills.js';

/** Each folder gives the first of these that it has. */
const NOTES_FILES = ['AGENTS.md', 'CLAUDE.md'];
const MAX_NOTES_CHARS = 100_000;

/** The text of an `AGENTS.md`, and its path from the working folder. */
export interface Note {
  readonly file: string;
  readonly text: string;
}

/** What a folder gives each agent that works in it. */
export interface Surroundings {
  /** The nearest is last. */
  readonly notes?: readonly Note[];
  readonly skills?: ProjectSkills;
  readonly hub?: McpHub;
  /** Why `AGENTS.md` or `.mcp.json` was left out. */
  readonly problems: readonly string[];
}

/** Starts no server: the hub does that at the first step. */
export async function surroundingsOf(
  project: Project,
  trusted: boolean,
  home = userHome(),
  watchesSkills = false,
): Promise<Surroundings> {
  const problems: string[] = [];
  const loadEach = async <T>(paths: string[], load: (path: string) => Promise<T>): Promise<T[]> => {
    const leaveOut = (path: string, error: unknown): undefined =>
      void problems.push(`${relative(project.root, path)} was left out. ${messageOf(error)}`);
    const loaded = await Promise.all(paths.map((path) => load(path).catch((error) => leaveOut(path, error))));
    return loaded.filter((one) => one !== undefined);
  };
  const notePaths = project.folders.flatMap(
    (folder) => NOTES_FILES.map((name) => join(folder, name)).find(statOf) ?? [],
  );
  const [notes, skills, hub] = await Promise.all([
    loadEach(notePaths, (path) => readNote(project, path)),
    skillsOf(project, { trusted, home, mayAppear: watchesSkills }),
    loadEach(trusted ? findUp(project, MCP_FILE) : [], readServers).then((configs) => hubOf(project, configs)),
  ]);
  return { notes: notes.filter(({ text }) => text !== ''), skills, hub, problems };
}

async function readNote(project: Project, path: string): Promise<Note> {
  const [top] = project.folders;
  const text = await readConfined({ ...project, root: top }, relative(top, path), MAX_NOTES_CHARS);
  // The file tools show other encodings as best they can, and rules must not be guessed at.
  decodeText(readFileSync(path), 'It');
  return { file: relative(project.root, path), text: text.replace(/\r\n?/g, '\n').trim() };
}

async function readServers(path: string): Promise<{ path: string; names: string[] }> {
  const { readMcpConfig } = await import('@x/mcp-hub');
  return { path, names: Object.keys((await readMcpConfig(path)).servers) };
}

/** Of two servers with one name, the nearer file's is used. */
async function hubOf(
  project: Project,
  configs: readonly { path: string; names: string[] }[],
): Promise<McpHub | undefined> {
  if (configs.length === 0) return undefined;
  const { McpHub } = await import('@x/mcp-hub');
  const paths = configs.map(({ path }) => path);
  // The user has trusted these servers, so their word on what is read-only is taken.
  return McpHub.fromConfig(paths, { trusted: configs.flatMap(({ names }) => names), oauth: oauthOf(project) });
}
