import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isInside } from '@x/node-kit';
import type { LoadedSkills, SkillDirectory, SkillProblem, SkillWatcher } from '@x/skills';
import { SKILL_FOLDERS, skillFoldersOf } from './code.js';
import { type Project, reachOf } from './project.js';
import { trustIn } from './trust.js';

const MAX_UNTRUSTED_FOLDERS = 2000;

/** The user's skills and the project's. */
export interface ProjectSkills extends LoadedSkills {
  /** Follows the disk from now on, until `close`. */
  watch(): void;
  settle(): Promise<void>;
  close(): Promise<void>;
}

/** With `mayAppear`, there is a source even while there are no skills, since one may be written. */
export async function skillsOf(
  project: Project,
  { trusted, home, mayAppear }: { trusted: boolean; home: string; mayAppear?: boolean },
): Promise<ProjectSkills | undefined> {
  const reach = reachOf(project);
  const users = SKILL_FOLDERS.map((name) => ({ path: join(home, name), trusted: true, optional: true }));
  const projects = skillFoldersOf(project, home, true).map(
    (path): SkillDirectory => ({
      path,
      trusted,
      optional: true,
      within: isInside(reach, path) ? reach : dirname(dirname(path)),
    }),
  );
  if (!mayAppear && ![...users, ...projects].some(({ path }) => existsSync(path))) return undefined;
  const { loadSkills, watchSkills } = await import('@x/skills');
  const both = <T>(load: (directories: SkillDirectory[], options: object) => Promise<T>): Promise<[T, T]> =>
    Promise.all([load(users, {}), load(projects, trusted ? {} : { maxFolders: MAX_UNTRUSTED_FOLDERS })]);

  let sources: [LoadedSkills, LoadedSkills] = await both(loadSkills);
  let watchers: Promise<SkillWatcher[]> | undefined;
  const partsOf = (): unknown[] => sources.flatMap(({ skills, problems }) => [skills, problems]);
  let parts = partsOf();
  let joined = joinSkills(sources, trusted, []);

  function current(): LoadedSkills {
    if (partsOf().every((part, at) => part === parts[at])) return joined;
    parts = partsOf();
    // The agent can edit a skill, and must not approve its own calls that way.
    const holds = trusted && trustIn(project) === true;
    joined = joinSkills(sources, holds, trusted && !holds ? [lapseIn(project)] : []);
    return joined;
  }

  return {
    get skills() {
      return current().skills;
    },
    get problems() {
      return current().problems;
    },
    watch() {
      watchers ??= both(watchSkills).then((started) => (sources = started));
    },
    async settle() {
      await Promise.all(((await watchers) ?? []).map((watcher) => watcher.settle()));
    },
    async close() {
      await Promise.all(((await watchers) ?? []).map((watcher) => watcher.close()));
    },
  };
}

/** Only a trusted project's skill takes the place of the user's. */
function joinSkills([own, found]: [LoadedSkills, LoadedSkills], trusted: boolean, more: SkillProblem[]): LoadedSkills {
  const ordered = trusted
    ? [...own.skills, ...found.skills]
    : [...found.skills.map((skill) => ({ ...skill, trusted: false })), ...own.skills];
  const problems = [...own.problems, ...found.problems].map((problem) =>
    problem.code === 'outside-folder' ? { ...problem, message: `${problem.message} Run: agent-works trust` } : problem,
  );
  return {
    skills: [...new Map(ordered.map((skill) => [skill.name, skill])).values()],
    problems: [...problems, ...more],
  };
}

function lapseIn({ root }: Project): SkillProblem {
  const message = 'Files that run code have changed, so its skills approve no tools until you run: agent-works trust';
  return { file: root, severity: 'error', code: 'trust-lapsed', message };
}
