import type { Skill } from '../skill.js';

/** What a line such as `/name args` refers to. */
export type SkillMatch<Context = unknown> =
  | { readonly type: 'found'; readonly skill: Skill<Context>; readonly args: string }
  | { readonly type: 'ambiguous'; readonly choices: readonly string[] }
  | { readonly type: 'none' };

/** A second slash makes it a path. */
export const COMMAND = /^\s*\/([^\s/]+)(?:\s|$)/;

/** A name as it can be typed after a slash. */
function typed(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[\s_/]+/g, '-');
}

/** Finds the skill that `/name args` means: by its exact name, or else by a unique suffix or substring. */
export function resolveSkill<Context>(skills: readonly Skill<Context>[], line: string): SkillMatch<Context> {
  const [head, name] = COMMAND.exec(line) ?? [];
  if (!head || !name) return { type: 'none' };
  const wanted = typed(name);
  const tests: ((skill: Skill<Context>) => boolean)[] = [
    (skill) => skill.name === name,
    (skill) => typed(skill.name) === wanted,
    (skill) => skill.userInvocable && typed(skill.name).endsWith(wanted),
    (skill) => skill.userInvocable && typed(skill.name).includes(wanted),
  ];
  for (const test of tests) {
    const matches = skills.filter(test);
    if (matches.length === 0) continue;
    // The full name of a skill that users may not call must not start some other skill.
    const [skill, ...others] = matches.filter(({ userInvocable }) => userInvocable);
    if (!skill) break;
    if (others.length > 0) return { type: 'ambiguous', choices: [skill, ...others].map((one) => one.name) };
    return { type: 'found', skill, args: line.slice(head.length).trim() };
  }
  return { type: 'none' };
}
