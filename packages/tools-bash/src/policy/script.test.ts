import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../test/scratch.js';
import { commandTable } from '../../test/tables.js';
import { createShell } from '../index.js';

const denying = createShell({ deny: ['touch'] });

test.each(commandTable('hidden'))('refuses %j', async (command) => {
  const cwd = scratch();
  await expect(createShell({ cwd, deny: ['touch'] }).run(command)).rejects.toMatchObject({ code: 'command_refused' });
  expect(existsSync(join(cwd, 'f'))).toBe(false);
});

test.each(commandTable('ordinary'))('passes %j', async (command) => {
  expect(await denying.refusal(command)).toBeUndefined();
});

test('an allow list holds for every command, by its exact spelling, and deny wins', async () => {
  const { refusal } = createShell({ allow: ['ls', 'echo', 'env', 'touch', './build.sh'], deny: ['/bin/touch'] });
  expect(await refusal('echo "$(ls)" | env A=1 ./build.sh')).toBeUndefined();
  expect(await refusal('ls | wc')).toContain('`wc` is not among the allowed commands: ls, echo');
  for (const command of ['lsof', './ls', 'env id', 'echo $(id)', 'PATH=. ls', 'env LD_PRELOAD=a.so ls', 'touch f']) {
    expect(await refusal(command), command).toBeDefined();
  }
  expect(await createShell({ allow: [] }).refusal('ls')).toBeDefined();
});

test('what another system would read differently is refused', async () => {
  for (const command of ['TOUCH f', "sh -c '((touch f))'", "sh -c 'true &>g touch f'", 'sudo -u me touch f']) {
    expect(await denying.refusal(command), command).toBeDefined();
  }
});

test('an entry that could never match is an error', () => {
  for (const entry of ['git push', 'rm*', ''])
    expect(() => createShell({ deny: [entry] })).toThrow('exact command names');
});

test('input that is too long or too deep is refused', async () => {
  const nested = (open: string, close: string) => `${open.repeat(5000)}touch f${close.repeat(5000)}`;
  const deep = [
    nested('echo $(', ')'),
    nested('( ', ' )'),
    nested('echo $' + '{a:-', '}').replace('touch f', '$(touch f)'),
  ];
  for (const command of [
    ...deep,
    nested('eval ', ''),
    nested('env ', ''),
    `find ${nested('-exec ', '')}`,
    'a'.repeat(200_000),
    'a\0',
  ]) {
    expect(await denying.refusal(command), command.slice(0, 20)).toBeDefined();
  }
});

test('substitutions that never close are refused before they are parsed, and many closed ones are not', async () => {
  for (const open of ['$(', '"$(a ', '<(', "$(')'"]) {
    expect(await denying.refusal(`echo ${open.repeat(20_000)}`)).toContain('open at once');
  }
  expect(await denying.refusal('echo "$(basename "$(pwd)")" $((1 + (2)))\n'.repeat(50))).toBeUndefined();
});
