import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { messageOf } from '@x/agent-base';
import type { McpHub } from '@x/mcp-hub';
import { isInside } from '@x/node-kit';
import type { LoadedSkills, Skill, SkillProblem } from '@x/skills';
import { userHome } from '../state/home.js';
import { MCP_FILE, SKILL_FOLDERS, skillFoldersOf } from './code.js';
import { decodeText } from './decode.js';
import { readConfined } from './files.js';
import { findUp, type Project, statOf } from './project.js';

/** Each folder gives the first of these that it has. */
const NOTES_FILES = ['AGENTS.md', 'CLAUDE.md'];
const MAX_NOTES_CHARS = 100_000;
const MAX_UNTRUSTED_FOLDERS = 2000;

/** The text of an `AGENTS.md`, and its path from the working folder. */
export interface Note {
  readonly file: string;
  readonly text: string;
}

/** What a folder gives each agent that works in it. */
export interface Surroundings {
  /** The nearest is last. */
  readonly notes?: readonly Note[];
  readonly skills?: LoadedSkills;
  readonly hub?: McpHub;
  /** Why `AGENTS.md` or `.mcp.json` was left out. */
  readonly problems: readonly string[];
}

/** Starts no server: the hub does that at the first step. */
export async function surroundingsOf(project: Project, trusted: boolean, home = userHome()): Promise<Surroundings> {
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
    skillsOf(project, trusted, home),
    loadEach(trusted ? findUp(project, MCP_FILE) : [], readServers).then(hubOf),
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
async function hubOf(configs: readonly { path: string; names: string[] }[]): Promise<McpHub | undefined> {
  if (configs.length === 0) return undefined;
  const { McpHub } = await import('@x/mcp-hub');
  const paths = configs.map(({ path }) => path);
  // The user has trusted these servers, so their word on what is read-only is taken.
  return McpHub.fromConfig(paths, { trusted: configs.flatMap(({ names }) => names) });
}

async function skillsOf(project: Project, trusted: boolean, home: string): Promise<LoadedSkills | undefined> {
  const users = SKILL_FOLDERS.map((path) => join(home, path)).filter(existsSync);
  const projects = skillFoldersOf(project, home);
  if (users.length + projects.length === 0) return undefined;
  const { loadSkills } = await import('@x/skills');
  const own = await loadSkills([...users, ...(trusted ? projects : [])].map((path) => ({ path, trusted: true })));
  if (trusted || projects.length === 0) return own;

  // A skill's whole folder can be read, so a link could offer the model any folder on the machine.
  const found = await loadSkills(projects, { maxFolders: MAX_UNTRUSTED_FOLDERS });
  const staysInside = ({ file = '', folder }: Skill): boolean =>
    projects.some((base) => isInside(base, folder ?? realpathSync.native(file)));
  const message = 'It links out of the folder of skills. To load it, run: agent-works trust';
  const refused = found.skills
    .filter((skill) => !staysInside(skill))
    .map(({ file = '' }): SkillProblem => ({ file, severity: 'error', code: 'outside-folder', message }));
  const taken = new Set(own.skills.map(({ name }) => name));
  return {
    skills: [...found.skills.filter((skill) => staysInside(skill) && !taken.has(skill.name)), ...own.skills],
    problems: [...own.problems, ...found.problems, ...refused],
  };
}
