import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { codes, md, names, RELEASE, tree, write } from '../../test/kit.js';
import { loadSkills, skillDirectories, validateSkills } from '../index.js';

const fixtures = fileURLToPath(new URL('../../test/fixtures', import.meta.url));
const expected = JSON.parse(readFileSync(join(fixtures, 'expected.json'), 'utf8'));
const one = (text) => loadSkills([tree({ 'a/SKILL.md': text })]);

test.each(Object.keys(expected))('the fixture %s', async (folder) => {
  const { loads, strictYaml: _, cause, warnings, ...fields } = expected[folder];
  const file = join(fixtures, folder, 'SKILL.md');
  const { skills, problems } = await loadSkills([fixtures]);
  const found = problems.filter((problem) => problem.file === file).map(({ severity, code }) => [severity, code]);
  expect(skills.filter((skill) => skill.file === file)).toMatchObject(loads ? [fields] : []);
  expect(found).toEqual(loads ? warnings.map((code) => ['warning', code]) : [['error', cause]]);
});

describe('front matter as people write it', () => {
  test.each([
    ['Fixes issue #42 in C# code', 'Fixes issue #42 in C# code'],
    ['Turns # headings into slides', 'Turns # headings into slides'],
    ['Sorts mail. # shorten this', 'Sorts mail.'],
    ['"Sorts #mail" # a comment', 'Sorts #mail'],
    ['[Beta] Sorts mail', '[Beta] Sorts mail'],
    ['[TODO: describe]', '[TODO: describe]'],
    ['"Tidy" means: sort', '"Tidy" means: sort'],
    ['"Says "hi" at C:\\Users"', 'Says "hi" at C:\\Users'],
    ["'It's short'", "It's short"],
    ['`npm` helper', '`npm` helper'],
    ['**Bold** start', '**Bold** start'],
    ['First line\n  Use when: asked', 'First line Use when: asked'],
    ['First line\nand an unindented one', 'First line and an unindented one'],
    ['Note: one\nUse it when: asked', 'Note: one Use it when: asked'],
    ['\n  Use when: asked', 'Use when: asked'],
    ['>\nNot indented', 'Not indented'],
    ['|\n  One # two\n  ---\n  three', 'One # two\n---\nthree'],
    ['Old\ndescription: New', 'New'],
    ['1.10', '1.10'],
    ['Kept\ndescription:', 'Kept'],
    ['Sorts\n  # one\n  # two', 'Sorts'],
    ['#1 mail sorter', '#1 mail sorter'],
    ['"Tidy" or "sort"', '"Tidy" or "sort"'],
    ['"Says "hi" twice" # shorten', 'Says "hi" twice'],
    ['"Says \\"hi\\" at C:\\Users"', 'Says "hi" at C:\\Users'],
    ['"One\nTriggers: two"', 'One Triggers: two'],
    ['Sorts. # of rows\n  is shown', 'Sorts. # of rows is shown'],
    ['>-\nNote: one\nand two', 'Note: one and two'],
    ['Sorts.\n<example>\nuser: hi\n</example>\nmodel: any', 'Sorts. <example> user: hi </example>'],
    ['Note: one\n标签: [a]\nmeta.version: 1', 'Note: one'],
    ['Sorts\nargument-hint: "<file>\nparameters: a: b', 'Sorts'],
  ])('description: %s', async (typed, description) => {
    const { skills } = await one(`---\nname: a\ndescription: ${typed}\nuser-invocable: no\n---\nBody`);
    expect(skills).toMatchObject([{ description, userInvocable: false, body: 'Body' }]);
  });

  test.each([
    '---\n  name: a\n  description: Use: now\n---\nBody',
    '---\n"name": a\n"description": Use: now\n---\nBody',
    '---\nname: a\ndescription：Use: now\n---\nBody',
    '---\nname:a\ndescription:Use: now\n---\nBody',
    '<!-- a -->\n<!-- b -->\n----\nname: a\ndescription: Use: now\n----\nBody',
    '\u200b---\nname: a\ndescription: Use: now\n ---\nBody',
    '---\nname: a\ndescription: Use: now---\nBody',
  ])('%j', async (text) => {
    expect((await one(text)).skills).toMatchObject([{ name: 'a', description: 'Use: now', body: 'Body' }]);
  });

  test('a flag with no space after its colon still holds', async () => {
    const { skills } = await one(md('a', 'B', 'disable-model-invocation:true\n'));
    expect(skills).toMatchObject([{ description: 'About a.', modelInvocable: false }]);
  });

  test('the validator refuses a rough fence', async () => {
    const problems = await validateSkills(tree({ 'a/SKILL.md': '---\nname: a\ndescription: D---\nBody' }));
    expect(codes({ problems })).toEqual(['front-matter-fence']);
  });

  test('blank lines, a comment, spaces after fences, capitals and CR line ends', async () => {
    const loaded = await one('\r<!-- MIT -->\r--- \rName: a\rDescription: D\rallowedTools: Read\r---  \rOne\rTwo');
    expect(loaded).toMatchObject({ skills: [{ name: 'a', allowedTools: ['Read'], body: 'One\nTwo' }], problems: [] });
  });

  test('a YAML skill in a code fence or with tabs loads like the clean one', async () => {
    const texts = [
      RELEASE,
      `\`\`\`yaml\n${RELEASE}\`\`\`\n`,
      RELEASE.replace(/^( {2})+/gm, (gap) => '\t'.repeat(gap.length / 2)),
    ];
    const [clean, ...others] = await Promise.all(texts.map((text) => loadSkills(tree({ 'a.yaml': text }))));
    expect(others.map(({ skills }) => skills[0].fields)).toEqual([clean.skills[0].fields, clean.skills[0].fields]);
  });

  test('a flag that is not understood restricts the skill', async () => {
    const loaded = await one(md('a', 'B', 'disable-model-invocation: ture\n'));
    expect(loaded).toMatchObject({ skills: [{ modelInvocable: false }], problems: [{ code: 'flag-invalid' }] });
  });

  test('the spelling user-invokable', async () => {
    expect((await one(md('a', 'B', 'user-invokable: false\n'))).skills[0].userInvocable).toBe(false);
  });

  test('separators inside parentheses do not split a tool', async () => {
    const { skills } = await one(md('a', 'B', 'allowed-tools: Bash(a, (b) c),Read\n'));
    expect(skills[0].allowedTools).toEqual(['Bash(a, (b) c)', 'Read']);
  });
});

describe('a bad file is reported and the others load', () => {
  const levels = Array.from({ length: 30 }, (_, i) => `k${i + 1}: &k${i + 1} [${`*k${i},`.repeat(9)}]\n`);
  const bomb = `k0: &k0 [x]\n${levels.join('')}`;
  test.each([
    ['file-too-large', 'bad/SKILL.md', md('bad', 'x'.repeat(1_100_000))],
    ['yaml-too-large', 'bad/SKILL.md', md('bad', 'B', bomb)],
    ['yaml-too-large', 'bad/SKILL.md', md('bad', 'B', 'loop: &a [*a]\n')],
    ['yaml-too-large', 'bad.yaml', RELEASE + bomb],
    ['not-utf8', 'bad/SKILL.md', Buffer.from(`\ufeff${md('bad')}`, 'utf16le')],
    ['front-matter-missing', 'bad/SKILL.md', ''],
    ['front-matter-unclosed', 'bad/SKILL.md', '---\nname: bad\n'],
    ['description-missing', 'bad/SKILL.md', '---\n---\n'],
    ['yaml-invalid', 'bad.yaml', `${RELEASE}   - [broken`],
    ['workflow-invalid', 'bad.yaml', RELEASE.replace('default: 2', 'default: two')],
    ['yaml-invalid', 'bad/SKILL.md', md('bad', 'B', 'k: a: b\n'.repeat(1000))],
    ['workflow-invalid', 'bad.yaml', 'name: bad\ndescription: No phases.'],
  ])('%s in %s', async (code, path, content) => {
    const root = tree({ [path]: content, 'good/SKILL.md': md('good') });
    const loaded = await loadSkills([root]);
    expect(names(loaded)).toEqual(['good']);
    expect(loaded.problems).toMatchObject([{ file: join(root, path), code, severity: 'error' }]);
  });
});

describe('directories', () => {
  test('finds nested and YAML skills, but nothing bundled or installed', async () => {
    const root = tree({
      'team/a/SKILL.md': md('a', 'B', 'x: &x [1]\ny: *x\n'),
      'team/a/template/SKILL.md': md('template'),
      'team/settings.yml': 'colour: red',
      'team/release.yml': RELEASE,
      'b/skill.md': md('b'),
      'node_modules/c/SKILL.md': md('c'),
    });
    const loaded = await loadSkills(root);
    expect([names(loaded), loaded.problems]).toEqual([['b', 'release', 'a'], []]);
    expect(names(await loadSkills([join(root, 'b'), join(root, 'team/a/SKILL.md')]))).toEqual(['b', 'a']);
  });

  test('finds skills inside a skill, but follows no link there', async () => {
    const root = tree({ 'a/SKILL.md': md('a'), 'a/b/SKILL.md': md('b'), 'a/skills/test/Skill.md': md('test') });
    symlinkSync(tree({ 'SKILL.md': md('outside') }), join(root, 'a/link'));
    const loaded = await loadSkills(write(root, { 'a/agents/release.yaml': RELEASE }));
    expect([names(loaded), loaded.problems]).toEqual([['a', 'b', 'test'], []]);
  });

  test('a SKILL.md that links to another in the directory stands for that skill', async () => {
    const root = tree({ 'a/notes.txt': '', 'pack/a/SKILL.md': md('a') });
    symlinkSync('../pack/a/SKILL.md', join(root, 'a/SKILL.md'));
    expect(await loadSkills(root)).toMatchObject({ skills: [{ folder: join(root, 'pack/a') }], problems: [] });
  });

  test('a deeper copy does not take the name', async () => {
    const { skills } = await loadSkills(tree({ 'a/SKILL.md': md('a', 'Real'), 'old/a/SKILL.md': md('a', 'Copy') }));
    expect(Object.fromEntries(skills.map(({ name, body }) => [name, body]))).toEqual({ a: 'Real', 'old:a': 'Copy' });
  });

  test('a limit that is no number is refused', async () => {
    await expect(loadSkills(tree(), { maxFileBytes: Number.NaN })).rejects.toMatchObject({ code: 'config' });
  });

  test('a later directory overrides, and brings its own trust', async () => {
    const [home, project] = ['Home', 'Project'].map((body) => tree({ '.agents/skills/a/SKILL.md': md('a', body) }));
    const loaded = await loadSkills([...skillDirectories(home, { trusted: true }), ...skillDirectories(project)]);
    expect(loaded).toMatchObject({ skills: [{ body: 'Project', trusted: false }], problems: [{ code: 'overridden' }] });
    expect(codes(await loadSkills([join(home, 'typo')]))).toEqual(['not-found']);
  });

  test('two skills with one name in one directory both load', async () => {
    const { skills } = await loadSkills(tree({ 'a/SKILL.md': md('b', 'Copy'), 'b/SKILL.md': md('b', 'Real') }));
    expect(Object.fromEntries(skills.map(({ name, body }) => [name, body]))).toEqual({ a: 'Copy', b: 'Real' });
  });

  test('follows a linked folder, skips loops, and refuses a SKILL.md that links out', async () => {
    const outside = tree({ 'linked/SKILL.md': md('linked') });
    const root = tree({ 'leak/notes.txt': '' });
    symlinkSync(join(outside, 'linked'), join(root, 'linked'));
    symlinkSync(join(outside, 'linked/SKILL.md'), join(root, 'leak/SKILL.md'));
    symlinkSync(root, join(root, 'loop'));
    symlinkSync('self', join(root, 'self'));
    const loaded = await loadSkills(root);
    expect([names(loaded), codes(loaded)]).toEqual([['linked'], ['unreadable', 'outside-folder']]);
  });

  test('says when the search is cut short', async () => {
    const root = tree({ 'a/SKILL.md': md('a'), '1/2/3/4/5/6/7/8/9/10/11/SKILL.md': md('11') });
    expect(codes(await loadSkills(root))).toEqual(['too-deep']);
    expect(codes(await loadSkills(root, { maxFolders: 2 }))).toEqual(['too-many-folders']);
  });
});

test.each([
  ['plain', []],
  ['crlf', []],
  ['tools-spaces', []],
  ['tools-commas', ['allowed-tools-invalid']],
  ['tools-list', ['allowed-tools-invalid']],
  ['extra-fields', ['metadata-invalid']],
  ['unquoted-colon', ['yaml-repaired']],
  ['name-differs', ['name-format', 'name-differs-from-folder']],
  ['long-description', ['description-too-long']],
  ['missing-description', ['description-missing']],
])('the validator on %s', async (folder, errors) => {
  const problems = await validateSkills(join(fixtures, folder));
  expect(problems.filter(({ severity }) => severity === 'error').map(({ code }) => code)).toEqual(errors);
});
