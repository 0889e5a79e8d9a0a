import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

const cli = (...args) =>
  promisify(execFile)(process.execPath, [`${import.meta.dirname}/../bin.js`, ...args], { env: {} }).catch(
    (failed) => failed,
  );

test('with no model, the tour says so and answers from its tools', async () => {
  const { stdout, stderr } = await cli('one two three');
  expect(stderr).toContain('offline tour');
  expect(stdout).toMatch(/^\[scripted model\].* is 3\.\n$/);
});

test('an unknown preset is one plain message', async () => {
  expect(await cli('--model', 'nope/x', 'Hi')).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('presets'),
  });
});

test('a pipe never sees a retried attempt', async () => {
  const replies = [{ delta: { content: 'Half' } }, { delta: { content: 'Whole' }, finish_reason: 'stop' }];
  const server = createServer((_, response) =>
    response.end(`data: ${JSON.stringify({ choices: [replies.shift()] })}\n\n`),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { stdout } = await cli(
    '--model',
    'compatible/m',
    '--base-url',
    `http://127.0.0.1:${server.address().port}`,
    'Hi',
  );
  server.close();
  expect(stdout).toBe('Whole\n');
});
