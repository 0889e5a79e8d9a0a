import { expect, test } from 'vitest';
import { call, world } from '../../test/world.js';

const json = (value) => JSON.stringify({ version: 1, ...value });
const write = call('write_file', { path: 'a.txt', content: 'Hi' });

test('runs the cases of evals/ with no effect, saves a baseline, and fails on a regression', async (context) => {
  const checks = [{ check: 'calledTool', tool: 'write_file', args: { path: 'a.txt' } }];
  const files = {
    'evals/writes.json': json({ name: 'writes', input: 'Write', stubs: { write_file: 'Written.' }, checks }),
  };
  const { ask, model, read } = await world(context, files);
  model.replies.push(write, 'Done.');
  expect(await ask(['eval', '--save-baseline'])).toMatchObject({ code: 0, stdout: expect.stringContaining('1/1') });
  expect(JSON.parse(read('evals/baseline.json')).agents).toEqual({ assistant: { writes: { passed: 1, failed: 0 } } });
  expect(read('a.txt')).toBeUndefined();

  model.replies.push('I <b>refuse</b>.');
  const { code, stdout } = await ask(['eval', '--out', 'out']);
  expect([code, stdout]).toEqual([1, expect.stringContaining('Regression: assistant / "writes"')]);
  expect(JSON.parse(read('out/report.json')).agents.assistant).toMatchObject({ passed: 0, total: 1 });
  expect(read('out/junit.xml')).toContain('failures="1"');
  expect(read('out/index.html')).toContain('href="timelines.html#/sessions/trial-1"');
  expect(read('out/timelines.html')).toContain('refuse');
});

test("runs a module's agents, and after an outage pays only for what is missing", async (context) => {
  const { cli, model, write: save } = await world(context);
  save({
    'suite.ts': `import { createAgent } from '@x/agent-base';
      import { resolveModel } from '@x/agent-base/providers';
      import { textIncludes } from '@x/evals';
      const agent = createAgent({ model: resolveModel('compatible/m', { baseURL: '${model.url}' }), retries: 0 });
      export default { agents: { agent }, cases: [{ name: 'hi', input: 'Hi', checks: [textIncludes('hi')] }] };`,
  });
  const args = ['eval', 'suite.ts', '--trials', '2', '--concurrency', '1', '--json'];
  model.replies.push('Hi.', { status: 503 });
  expect((await cli(args)).code).toBe(4);
  const { code, stdout } = await cli(args);
  expect([code, JSON.parse(stdout).agents.agent.passed, model.requests.length]).toEqual([0, 2, 3]);
});

test('refuses a malformed case, and a live tool that the user has not allowed, before any request', async (context) => {
  const { ask, model } = await world(context, {
    'bad.json': json({ name: 'a', input: 'Hi', checks: [{ check: 'calledTool' }] }),
    'live.json': json({ name: 'a', input: 'Hi', live: ['write_file'], checks: [] }),
    'get.json': json({ name: 'a', input: 'Hi', approvals: [{ tool: 'http_get', decision: 'allow-once' }], checks: [] }),
  });
  expect(await Promise.all(['bad.json', 'live.json', 'get.json'].map((file) => ask(['eval', file])))).toMatchObject([
    { code: 2, stderr: expect.stringContaining('bad.json: checks[0].tool: It is missing.') },
    { code: 2, stderr: expect.stringContaining('--allow write_file') },
    { code: 2, stderr: expect.stringContaining('--allow http_get') },
  ]);
  expect(model.requests).toEqual([]);
});
