import { symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createAgent, defineTool, memoryStore } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { describe, expect, test } from 'vitest';
import { call, last, md, RELEASE, said, toolNames, tree } from '../../test/kit.js';
import { defineSkill, loadSkills, skills } from '../index.js';

const tool = (name, rest) =>
  defineTool({ name, description: name, input: { type: 'object' }, execute: () => `${name} ran`, ...rest });
const skill = (name, rest) => defineSkill({ name, description: `About ${name}.`, body: `Body of ${name}.`, ...rest });
const load = (name, rest) => call('load_skill', { name, ...rest });
const compactor = {
  wrapStep(step, next) {
    step.edit({ reason: 'compaction', hide: step.session.messages.map(({ id }) => id), summary: 'Summary.' });
    return next();
  },
};

async function play(middleware, script, { input = 'go', ...options } = {}) {
  const model = scriptedModel([...script, 'done']);
  const events = [];
  const agent = createAgent({ model, use: [middleware].flat(), ...options });
  const result = await agent.run(input, { session: 's', onEvent: (event) => events.push(event) });
  return { requests: model.requests, result, events };
}

describe('the lazy prompter', () => {
  test.each([
    [{}, ['name', 'offset']],
    [{ body: 'Fix $ARGUMENTS.' }, ['name', 'arguments', 'offset']],
    [{ argumentHint: '[issue]', folder: '/skills/b' }, ['name', 'arguments', 'file', 'offset']],
  ])('shows only the fields that some skill can use: %j', async (more, fields) => {
    const { requests } = await play(skills([skill('a'), skill('b', more)]), []);
    expect(Object.keys(requests[0].tools[0].parameters.properties).sort()).toEqual(fields.sort());
  });

  test('shows briefs, then details and tools, and each body once', async () => {
    const middleware = skills([skill('a', { tools: [tool('a_tool')] }), skill('b')]);
    const { requests, events } = await play(middleware, [load('a'), call('a_tool'), load('a')]);
    expect(requests[0].instructions).toContain('- a: About a.\n- b: About b.');
    expect(JSON.stringify(requests[0])).not.toContain('Body of');
    expect(requests[0].tools).toMatchObject([{ parameters: { properties: { name: { enum: ['a', 'b'] } } } }]);
    expect(last(requests[2])).toBe('a_tool ran');
    expect(said(requests[3]).match(/Body of a/g)).toHaveLength(1);
    expect(requests[3].instructions).toBe(requests[0].instructions);
    expect(middleware.usage().get('a')).toEqual({ user: 0, model: 2 });
    expect(events).toContainEqual(expect.objectContaining({ name: 'skill-loaded', data: { name: 'a', by: 'model' } }));
  });

  test('is absent when the model has no skill to load', async () => {
    const { requests } = await play(skills([skill('a', { modelInvocable: false })]), []);
    expect(requests[0]).toMatchObject({ instructions: '', tools: [] });
  });

  test('stays bounded with 5,000 skills, and finds any', async () => {
    const many = Array.from({ length: 5000 }, (_, i) => skill(`s-${i}`));
    const middleware = skills([...many, skill('z', { description: 'Reconciles ledgers. 整理发票和收据' })]);
    const searches = ['s-4321', 'reconcile ledger', '发票'].map((query) => call('search_skills', { query }));
    const { requests } = await play(middleware, [...searches, load('s-4321')]);
    expect(JSON.stringify(requests[0]).length).toBeLessThan(20_000);
    expect(requests.slice(1, 4).map((request) => last(request).split(':')[0])).toEqual(['- s-4321', '- z', '- z']);
    expect(last(requests[4])).toContain('Body of s-4321');
  });

  test('with an embedder, finds a skill that shares no word with the query', async () => {
    const embed = async (texts) => texts.map((text) => (/bookkeeping|ledgers/.test(text) ? [1, 0] : [0, 1]));
    const all = [skill('a'), skill('z', { description: 'Reconciles ledgers.' })];
    const middleware = skills(all, { maxCatalogChars: 0, embedder: { id: 'fake', embed } });
    const { requests } = await play(middleware, [call('search_skills', { query: 'bookkeeping' })]);
    expect(last(requests[1])).toBe('- z: Reconciles ledgers.');
  });

  test('pages a long body, and never cuts its middle', async () => {
    const body = `${'x'.repeat(45_000)}MIDDLE${'y'.repeat(30_000)}`;
    const { requests } = await play(
      [skills([skill('a', { body })]), compactor],
      [load('a'), load('a', { offset: 40_000 })],
    );
    expect(said(requests[2])).toMatch(/offset 40000.*MIDDLEy{30000}/s);
  });

  test('warns once of a file that did not load', async () => {
    const { events } = await play(skills(await loadSkills(tree({ 'a/SKILL.md': 'x', 'b/SKILL.md': md('b') }))), [
      load('b'),
    ]);
    expect(events.filter(({ code }) => code === 'skill_not_loaded')).toHaveLength(1);
  });
});

test('the full prompter includes everything, within its bound', async () => {
  const all = [skill('a', { tools: [tool('a_tool')] })];
  const { requests } = await play(skills(all, { prompter: 'full' }), []);
  expect(requests[0].instructions).toContain('Body of a.');
  expect(toolNames(requests[0])).toEqual(['a_tool']);
  expect(() => skills(all, { prompter: 'full', maxCatalogChars: 10 })).toThrow('lazy prompter');
});

test('tool names that clash are an error before anything is loaded', async () => {
  const [a, b] = ['a', 'b'].map((name) => skill(name, { tools: [tool('same')] }));
  expect(() => skills([a, b])).toThrow('"same" of the skill "b" clashes');
  await expect(play(skills([a]), [], { tools: [tool('same')] })).rejects.toThrow('clashes with one of the agent');
  const { requests } = await play(skills([a, skill('c', { tools: a.tools })]), [load('a'), load('c')]);
  expect(toolNames(requests[2])).toEqual(['load_skill', 'same']);
  expect(() => skills(loadSkills([]))).toThrow('await loadSkills');
});

describe('after compaction and a restart', () => {
  const make = () =>
    ['a', 'b'].map((name) => skill(name, { body: `Do ${name}: $ARGUMENTS`, tools: [tool(`${name}_tool`)] }));

  test('skills loaded side by side keep their text and tools', async () => {
    const store = memoryStore();
    await play(skills(make()), [{ calls: [...load('a').calls, ...load('b').calls] }], { store });
    const { requests } = await play([skills(make()), compactor], [], { store, input: 'more' });
    expect(said(requests[0])).toMatch(/Do a.*Do b.*Summary\.$/s);
    expect(requests[0].instructions).toContain('- a: About a.');
    expect(toolNames(requests[0])).toEqual(['load_skill', 'a_tool', 'b_tool']);
  });

  test.each([
    ['the user', '/a wipe staging', []],
    ['the model', 'wipe staging', [load('a', { arguments: 'wipe staging' })]],
  ])('the finished request of %s does not come back', async (_, input, script) => {
    const store = memoryStore();
    const first = await play(skills(make()), script, { store, input });
    expect(said(first.requests.at(-1))).toContain('Do a: wipe staging');
    const { requests } = await play([compactor, skills(make())], [], { store, input: 'more' });
    expect(said(requests[0])).toContain('Do a:');
    expect(JSON.stringify(requests[0])).not.toContain('wipe staging');
  });
});

describe('/name', () => {
  test('starts a skill that the model cannot, whose files the model may then read', async () => {
    const root = tree({
      'a/SKILL.md': md('a', 'Hidden', 'disable-model-invocation: true\n'),
      'a/x.md': 'X',
      'b/SKILL.md': md('b'),
    });
    const middleware = skills(await loadSkills(root));
    const refused = await play(middleware, [load('a'), load('a', { file: 'x.md' })]);
    expect(said(refused.requests[2]).match(/no skill "a"/g)).toHaveLength(2);
    const { requests } = await play(middleware, [load('a', { file: 'x.md' })], { input: '/a' });
    expect([said(requests[0]).includes('Hidden'), last(requests[1])]).toEqual([true, 'X']);
    expect(middleware.usage().get('a')).toEqual({ user: 1, model: 0 });
  });

  test("is not a command in a child's input", async () => {
    const model = scriptedModel(['done']);
    const child = createAgent({ model, use: [skills([skill('a', { modelInvocable: false })])] });
    const delegate = tool('delegate', { execute: (_, scope) => child.run('/a', { parent: scope.child('c') }) });
    await play([], [call('delegate')], { tools: [delegate] });
    expect(said(model.requests[0])).toBe('/a');
  });

  test('lists the choices when ambiguous, and leaves other input alone', async () => {
    const middleware = skills([skill('pdf-a'), skill('pdf-b')]);
    await expect(play(middleware, [], { input: '/pdf' })).rejects.toThrow('pdf-a, pdf-b');
    expect(said((await play(middleware, [], { input: '/etc is full' })).requests[0])).toBe('/etc is full');
  });
});

test('a YAML skill tells the model its parameters, and gives a plan', async () => {
  const middleware = skills(await loadSkills(tree({ 'release.yaml': RELEASE })));
  const { requests } = await play(middleware, [load('release'), load('release', { arguments: 'env=prod' })]);
  expect(requests[0].instructions).toContain('env=<staging|prod> [version=<string>]');
  expect(last(requests[1])).toContain('"env" is required');
  expect(said(requests[2])).toContain('## Ship to prod\n1. Tag 1.10');
});

test('reads stay inside the folder', async () => {
  const root = tree({ 'a/SKILL.md': md('a'), 'a/ref/x.md': 'Inside', 'a/.env': 'SECRET', 'a-b/x': 'SECRET' });
  symlinkSync(join(root, 'a-b'), join(root, 'a/out'));
  symlinkSync('.env', join(root, 'a/alias'));
  const files = ['../a-b/x', join(root, 'a-b/x'), 'out/x', '.env', 'alias', 'ref', 'none'];
  const script = [load('a'), ...[...files, 'ref/x.md'].map((file) => load('a', { file }))];
  const { requests } = await play(skills(await loadSkills(root)), script);
  expect(last(requests[1])).toContain('["alias","out","ref/x.md"]');
  expect(said(requests.at(-1)).match(/Cannot read/g)).toHaveLength(files.length);
  expect(said(requests.at(-1))).not.toContain('SECRET');
  expect(last(requests.at(-1))).toBe('Inside');
});

describe('allowed-tools', () => {
  const tools = [tool('execute_command', { needsApproval: true })];
  const run = (command) => call('execute_command', { command });
  const make = async (trusted) =>
    skills(
      await loadSkills([{ path: tree({ 'a/SKILL.md': md('a', 'B', 'allowed-tools: Bash(git log:*)\n') }), trusted }]),
    );

  test.each([
    [true, 'git log -3', 'completed'],
    [undefined, 'git log -3', 'paused'],
    [true, 'git logout', 'paused'],
    [true, 'git log && echo more', 'paused'],
    [true, 'git log $(echo more)', 'paused'],
  ])('trusted %s: %s is %s', async (trusted, command, status) => {
    expect((await play(await make(trusted), [load('a'), run(command)], { tools })).result.status).toBe(status);
  });

  test('ends with the request, and yields to middleware that asks', async () => {
    const [middleware, store] = [await make(true), memoryStore()];
    for (const [input, status] of [
      ['/a', 'completed'],
      ['/a', 'completed'],
      ['other', 'paused'],
    ]) {
      expect((await play(middleware, [run('git log')], { tools, store, input })).result.status).toBe(status);
    }
    const asker = { wrapTool: (_, next) => next({ approval: 'ask' }) };
    expect((await play([asker, middleware], [run('git log')], { tools, input: '/a' })).result.status).toBe('paused');
  });
});

test.each([
  ['Bash', 'ls', false],
  ['Bash(git push:*)', 'git pushd', true],
  ['Bash(git push:*)', 'cd a && /usr/bin/git  "push"', false],
  ['Bash(mkfs*)', 'mkfs.ext4', false],
  ['Write Edit', 'ls', true],
])('under disallowed-tools: %s, whether %s runs is %s, until the next input', async (rule, command, runs) => {
  const middleware = skills(await loadSkills(tree({ 'a/SKILL.md': md('a', 'B', `disallowed-tools: ${rule}\n`) })));
  const options = { tools: [tool('execute_command')], store: memoryStore() };
  const run = call('execute_command', { command });
  const { requests } = await play(middleware, [load('a'), run], options);
  expect(last(requests.at(-1))).toMatch(runs ? 'execute_command ran' : `The skill "a" forbids ${rule}`);
  expect(last((await play(middleware, [run], options)).requests.at(-1))).toBe('execute_command ran');
});

test('a trusted skill whose files are each a link loads, and reads no further than their folder', async () => {
  const dotfiles = tree({ 'a/SKILL.md': md('a'), 'a/notes.md': 'Notes.', 'a/prod.env': 'KEY=1', 'diary.md': 'Diary.' });
  const root = tree({ 'a/own.md': '' });
  const files = ['a/SKILL.md', 'a/notes.md', 'a/prod.env', 'diary.md'];
  for (const file of files) symlinkSync(join(dotfiles, file), join(root, 'a', basename(file)));
  expect((await loadSkills(root)).problems).toMatchObject([{ code: 'outside-folder' }]);
  const reads = files.slice(1).map((file) => load('a', { file: basename(file) }));
  const { requests } = await play(skills(await loadSkills([{ path: root, trusted: true }])), reads);
  expect(requests.slice(1).map(last)).toEqual([
    'Notes.',
    expect.stringMatching('secrets'),
    expect.stringMatching('outside'),
  ]);
});

test.each([1, 2, 3])(
  "a step's catalogue and tools name the same skills when reading %d brings a change",
  async (nth) => {
    let readings = 0;
    const source = {
      skills: [skill('old')],
      async settle() {
        if (++readings === nth) source.skills = [skill('new')];
      },
    };
    const { requests } = await play(skills(source), [load('old'), load('new')]);
    const seen = requests.map(({ instructions, tools }) => [
      instructions.includes('About new'),
      JSON.stringify(tools).includes('"new"'),
    ]);
    expect(seen).toEqual([1, 2, 3].map((step) => [step >= nth, step >= nth]));
  },
);

test('a misspelt option is refused', () => {
  expect(() => skills([], { command: false })).toThrow('Did you mean `commands`?');
});
