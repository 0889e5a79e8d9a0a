import { expect, test } from 'vitest';
import { codes, RELEASE, tree } from '../../test/kit.js';
import { applySkill, defineSkill, loadSkills, resolveSkill } from '../index.js';

const skill = (rest) => defineSkill({ name: 'a', description: 'D', body: 'B', ...rest });
const yaml = async (text = RELEASE) => (await loadSkills(tree({ 'release.yaml': text }))).skills[0];

test.each([
  [{ body: 'Do $ARGUMENTS.' }, '$ARGUMENTS $& $0', 'Do $ARGUMENTS $& $0.'],
  [{ body: '$ARGUMENTS[1]|$ARGUMENTS[0]|$ARGUMENTS[2]' }, `"New York" it's`, "it's|New York|"],
  [{ body: 'It costs $1 more.' }, 'x y', 'It costs $1 more.'],
  [{ body: '$0 to $1 for $1.50 or $5', argumentHint: '[a] [b]' }, 'x y=z', 'x to y=z for $1.50 or $5'],
  [{ body: '$to-side $total $from $HOME', arguments: ['from', 'to'] }, '$to y', 'y-side $total $to $HOME'],
  [{ body: '$to', arguments: ['from', 'to'] }, { to: 'y z' }, 'y z'],
  [{ body: `!\`ls\` $${'{CLAUDE_SKILL_DIR}'}/x`, folder: '/s' }, '', '!`ls` /s/x'],
])('expands %j with %j', (rest, args, text) => {
  expect(applySkill(skill(rest), args).text).toBe(text);
});

test.each([
  ['prod replicas=3'],
  ['replicas="3" env=prod'],
  ['{"env":"prod","replicas":3}'],
  [{ env: 'prod', replicas: 3 }],
])('a YAML skill gives a plan for %j', async (args) => {
  expect(applySkill(await yaml(), args).plan).toEqual({
    parameters: { env: 'prod', version: '1.10', replicas: 3 },
    phases: [{ name: 'Ship to prod', steps: ['Tag 1.10', { tool: 'scale', args: { count: 3 } }] }],
  });
});

test('a value is never filled in a second time', async () => {
  expect(applySkill(await yaml(), 'prod {{env}}').text).toContain('Tag {{env}}');
});

test.each([
  ['', '"env" is required'],
  ['dev', 'one of staging, prod'],
  ['prod replicas=1.5', 'type integer'],
  ['prod replicas=', 'type integer'],
  ['prod colour=red', 'no parameter "colour"'],
  ['prod 1 2 3', 'one value too many'],
])('refuses %j', async (args, message) => {
  const release = await yaml();
  expect(() => applySkill(release, args)).toThrow(message);
});

test('parameters and phases can be mappings, and an unknown placeholder is reported', async () => {
  const text = `name: a\ndescription: Use when: asked\nparameters:\n  tags: array\n  dry: { default: false }
phases:\n  go:\n    - "{{tags}}"\n    - "{{dry}} {{typo}}"`;
  const loaded = await loadSkills(tree({ 'a.yml': text }));
  expect(codes(loaded)).toEqual(['yaml-repaired', 'placeholder-unknown']);
  expect(applySkill(loaded.skills[0], 'x,y dry=yes').plan.phases[0].steps).toEqual([['x', 'y'], 'true {{typo}}']);
});

test.each([
  ['/pdf a  b\nc', { skill: { name: 'pdf' }, args: 'a  b\nc' }],
  ['/forms', { skill: { name: 'pdf-forms' } }],
  ['/old', { skill: { name: 'forms-old-notes' } }],
  ['/invoice-reminder', { skill: { name: 'Invoice Reminder' } }],
  ['/pd', { type: 'ambiguous', choices: ['pdf', 'pdf-forms'] }],
  ['/ms', { type: 'none' }],
  ['/minder', { skill: { name: 'Invoice Reminder' } }],
  ['/notes', { type: 'none' }],
  ['/pdf/file.txt', { type: 'none' }],
  ['pdf', { type: 'none' }],
])('resolves %j', (line, match) => {
  const all = ['pdf', 'pdf-forms', 'forms-old-notes', 'Invoice Reminder'].map((name) => skill({ name }));
  expect(resolveSkill([...all, skill({ name: 'notes', userInvocable: false })], line)).toMatchObject(match);
});

test.each([
  ['Close issue #123: only after "the" tests', 'Close issue #123: only after "the" tests', ['hash-kept']],
  ['Close #123 # ask first', 'Close #123', ['hash-kept']],
  ['say: Post to #general now', { say: 'Post to #general now' }, ['hash-kept']],
  ['Run the tests # slow, see #12', 'Run the tests', []],
  ['"Close #123" #done', 'Close #123', []],
  ['|\n      Close #123', 'Close #123\n', []],
  ['tool: scale #todo', { tool: 'scale' }, ['hash-cut']],
  ['channel: #general', { channel: null }, ['hash-cut']],
])('the step %j keeps its # as text or gives a warning', async (typed, step, warnings) => {
  for (const description of ['Ships.', 'Ships: a version.']) {
    const text = `name: a\ndescription: ${description}\nphases:\n  go:\n    - ${typed}\n    #off\n    - End\n`;
    const loaded = await loadSkills(tree({ 'a.yml': text }));
    expect(loaded.skills[0].phases[0].steps).toEqual([step, 'End']);
    expect(codes(loaded).filter((code) => code !== 'yaml-repaired')).toEqual(warnings);
  }
});
