import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '@x/agent-base';
import type { McpHub } from '@x/mcp-hub';
import type { LoadedSkills, Skill, SkillProblem } from '@x/skills';
import { userHome } from '../state/home.js';
import { readConfined } from './files.js';
import { has, isInside, type Project } from './project.js';
import { MCP_FILE } from './trust.js';

const NOTES_FILE = 'AGENTS.md';
const MAX_NOTES_CHARS = 100_000;
/** As `skillDirectories` has them. Known here, so that a folder without skills does not load their package. */
const SKILL_FOLDERS = ['.claude/skills', '.agents/skills'];
const MAX_UNTRUSTED_FOLDERS = 2000;

/** What a folder gives each agent that works in it. */
export interface Surroundings {
  readonly notes?: string;
  readonly skills?: LoadedSkills;
  readonly hub?: McpHub;
  /** Why `AGENTS.md` or `.mcp.json` was left out. */
  readonly problems: readonly string[];
}

/** Starts no server: the hub does that at the first step. */
export async function surroundingsOf(project: Project, trusted: boolean, home = userHome()): Promise<Surroundings> {
  const problems: string[] = [];
  const ifPresent = async <T>(file: string, load: () => Promise<T>): Promise<T | undefined> =>
    has(project, file)
      ? load().catch((error) => void problems.push(`${file} was left out. ${messageOf(error)}`))
      : undefined;
  const [notes, skills, hub] = await Promise.all([
    ifPresent(NOTES_FILE, () => readConfined(project, NOTES_FILE, MAX_NOTES_CHARS)),
    skillsOf(project, trusted, home),
    trusted ? ifPresent(MCP_FILE, () => hubOf(project)) : undefined,
  ]);
  return { notes: notes?.replace(/\r\n?/g, '\n').trim(), skills, hub, problems };
}

async function hubOf({ root }: Project): Promise<McpHub> {
  const { McpHub, readMcpConfig } = await import('@x/mcp-hub');
  const file = join(root, MCP_FILE);
  const { servers } = await readMcpConfig(file);
  // The user has trusted these servers, so their word on what is read-only is taken.
  return McpHub.fromConfig(file, { trusted: Object.keys(servers) });
}

async function skillsOf({ root }: Project, trusted: boolean, home: string): Promise<LoadedSkills | undefined> {
  const under = (base: string): string[] => SKILL_FOLDERS.map((path) => join(base, path)).filter(existsSync);
  const users = under(home);
  const projects = users.length > 0 && realpathSync.native(home) === root ? [] : under(root);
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
