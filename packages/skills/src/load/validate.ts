import { dirname } from 'node:path';
import { isRecord } from '@x/agent-base';
import type { Skill, SkillProblem } from '../skill.js';
import type { SkillDirectories } from './directories.js';
import { yaml } from './js-yaml.js';
import { type LoadSkillsOptions, loadSkills, problemOf } from './load.js';
import { splitFrontMatter } from './parse.js';
import { MAX_FILE_BYTES, readSkillFile } from './read.js';

const isText = (value: unknown): value is string => typeof value === 'string';

/** The fields of the Agent Skills specification, with what the loader does not already check of each. */
const RULES: Record<string, readonly [rule: string, holds: (value: unknown) => boolean]> = {
  name: ['text', isText],
  description: ['text', isText],
  license: ['text', isText],
  compatibility: ['text of 1 to 500 characters', (value) => isText(value) && /^.{1,500}$/su.test(value)],
  metadata: ['a mapping from text to text', (value) => isRecord(value) && Object.values(value).every(isText)],
  'allowed-tools': [
    'text with spaces between the tools',
    (value) => isText(value) && !value.replace(/\([^()]*\)/g, '').includes(','),
  ],
};

/**
 * Checks skills strictly, for their authors: each breach of the Agent Skills specification is an error, and a
 * field that it does not define is a warning. Takes a skill's folder, or directories of them.
 */
export async function validateSkills(
  directories: SkillDirectories,
  options: LoadSkillsOptions = {},
): Promise<SkillProblem[]> {
  const { skills, problems } = await loadSkills(directories, options);
  const repaired = new Set(problems.filter(({ code }) => code === 'yaml-repaired').map(({ file }) => file));
  const strict = problems.map((one): SkillProblem => (one.code === 'overridden' ? one : { ...one, severity: 'error' }));
  const checkable = skills.filter(({ phases, file = '' }) => !phases && !repaired.has(file));
  return strict.concat(checkable.flatMap((skill) => breaches(skill, options.maxFileBytes ?? MAX_FILE_BYTES)));
}

function breaches({ file = '', folder = dirname(file), trusted }: Skill, maxBytes: number): SkillProblem[] {
  const found: SkillProblem[] = [];
  const fail = (code: string, message: string): number => found.push({ file, severity: 'error', code, message });
  try {
    const text = readSkillFile(folder, file, trusted, maxBytes);
    if (!/(^|[\\/])SKILL\.md$/.test(file)) fail('file-name', 'The file must be named SKILL.md.');
    if (!text.startsWith('---')) fail('front-matter-late', 'The front matter must begin on the first line.');
    if (!/^---[ \t]*$[\s\S]*?^---[ \t]*$/m.test(text)) {
      fail('front-matter-fence', 'The front matter must stand between two lines that hold only `---`.');
    }
    const fields = yaml().load(splitFrontMatter(text).yaml) as Record<string, unknown>;
    for (const key of ['name', 'description']) {
      const other = Object.keys(fields).find((one) => one !== key && one.toLowerCase() === key);
      if (other) fail(`${key}-invalid`, `\`${other}\` must be written \`${key}\`.`);
    }
    for (const [key, value] of Object.entries(fields)) {
      const [rule, holds] = (Object.hasOwn(RULES, key) && RULES[key]) || [];
      const message = `\`${key}\` is not in the specification, so other clients may ignore or refuse it.`;
      if (!holds) found.push({ file, severity: 'warning', code: 'field-unknown', message });
      else if (!holds(value)) fail(`${key}-invalid`, `\`${key}\` must be ${rule}.`);
    }
  } catch (fault) {
    found.push(problemOf(file, fault));
  }
  return found;
}
