import type { Skill } from '../skill.js';

/** What a line such as `/name args` refers to. */
export type SkillMatch<Context = unknown> =
  | { readonly type: 'found'; readonly skill: Skill<Context>; readonly args: string }
  | { readonly type: 'ambiguous'; readonly choices: readonly string[] }
  | { readonly type: 'none' };

/** A second slash makes it a path. */
export const COMMAND = /^\s*\/([^\s/]+)(?:\s|$)/;
/** Fewer letters than this must begin a word of the name. */
const LEAST_WITHIN_WORD = 4;

/** A name as it can be typed after a slash. */
function typed(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[\s_/]+/g, '-');
}

/** Whether `part` can be what the user meant by the name. `/ls` does not mean `writing-skills`. */
function isPartOf(name: string, part: string): boolean {
  if (part.length >= LEAST_WITHIN_WORD) return name.includes(part);
  return name
    .split(part)
    .slice(0, -1)
    .some((before) => !/[a-z]$/.test(before));
}

/** Finds the skill that `/name args` means: by its exact name, or else by a unique suffix or substring. */
export function resolveSkill<Context>(skills: readonly Skill<Context>[], line: string): SkillMatch<Context> {
  const [head, name] = COMMAND.exec(line) ?? [];
  if (!head || !name) return { type: 'none' };
  const wanted = typed(name);
  const tests: ((skill: Skill<Context>) => boolean)[] = [
    (skill) => skill.name === name,
    (skill) => typed(skill.name) === wanted,
    (skill) => skill.userInvocable && typed(skill.name).endsWith(wanted) && isPartOf(typed(skill.name), wanted),
    (skill) => skill.userInvocable && isPartOf(typed(skill.name), wanted),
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
