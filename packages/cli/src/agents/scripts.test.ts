import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, world } from '../../test/world.js';

test("the assistant's script waits for an approval, and goes on in the process that answers", async (t) => {
  const { ask, cli, flags, folder, model } = await world(t, { 'prices.json': '[20, 22]' });
  const code = `const { text } = await tools.read_file({ path: 'prices.json' });
    const sum = JSON.parse(text).reduce((a, b) => a + b);
    const { exitCode } = await tools.execute_command({ command: 'echo ' + sum + ' >> sum.txt' });
    return { sum, exitCode }`;
  model.replies.push(call('run_code', { code }));
  const { stderr } = await ask('Add the prices.');
  expect(stderr).toContain('echo 42 >> sum.txt');
  const answer = /agent-works (answer .*)/.exec(stderr)[1].split(' ');
  expect((await cli([...answer, ...flags])).stdout).toBe('Heard: {"sum":42,"exitCode":0}\n');
  expect(readFileSync(join(folder, 'sum.txt'), 'utf8')).toBe('42\n');
});
