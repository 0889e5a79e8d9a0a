import { spawn } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, onTestFinished, test, vi } from 'vitest';
import { eventually, scratch, sleeper } from '../test/scratch.js';
import { createShell } from './index.js';

test('gives both streams and the exit code, in the working directory and with no input', async () => {
  const cwd = scratch();
  const result = await createShell({ cwd }).run('cat; pwd -P; echo "é" >&2; exit 3');
  expect(result).toMatchObject({ stdout: `${realpathSync(cwd)}\n`, stderr: 'é\n', exitCode: 3, timedOut: false });
  expect((await createShell().run('kill -TERM $$')).exitCode).toBe(143);
  expect((await createShell().run('--version')).exitCode).toBe(127);
});

test('output can be sent to /dev/stdout and /dev/stderr', async () => {
  const result = await createShell().run('echo a > /dev/stdout; echo b | tee /dev/stderr');
  expect(result).toMatchObject({ stdout: 'a\nb\n', stderr: 'b\n', exitCode: 0 });
});

test('running a command does not disturb how the host resolves modules', async () => {
  const cwd = realpathSync(scratch());
  const shell = createShell({ cwd });
  await shell.run('mkdir real; touch first.js real/second.js; ln -s real link');
  const { resolve } = createRequire(import.meta.url);
  resolve(`${cwd}/first.js`);
  await shell.run('true');
  expect(resolve(`${cwd}/link/second.js`)).toBe(`${cwd}/real/second.js`);
});

test("the host's keys are not in the environment", async () => {
  vi.stubEnv('OPENAI_API_KEY', 'made-up-key');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { stdout } = await createShell({ env: { GIVEN: 'yes', HOME: undefined } }).run('env');
  expect(stdout).not.toMatch(/made-up-key|^HOME=/m);
  expect(stdout).toContain('GIVEN=yes');
  expect(stdout).toContain(`PATH=${process.env.PATH}`);
});

test('long output keeps its start and end, in whole characters', async () => {
  const shell = createShell({ maxOutputBytes: 16 });
  const { stdout, truncated } = await shell.run("printf 'start😀'; head -c 50000000 /dev/zero; printf '😀..end'");
  expect([stdout, truncated]).toEqual(['start\n[… 50000002 of 50000018 bytes cut …]\n..end', true]);
  expect(await shell.run("printf '1234567😀89012'")).toMatchObject({ stdout: '1234567😀89012', truncated: false });
});

test('the call returns when the shell exits, and ends its background jobs', async () => {
  const { sleep, running } = sleeper();
  expect(await createShell().run(`${sleep} & echo word`)).toMatchObject({ stdout: 'word\n', stderr: '', exitCode: 0 });
  await eventually(running).toBe(0);
});

test('a timeout leaves no process', async () => {
  const { sleep, running } = sleeper();
  const result = await createShell({ timeoutMs: 300 }).run(`trap '' TERM; ${sleep} | ${sleep} & ${sleep}`);
  expect(result).toMatchObject({ timedOut: true, exitCode: null });
  await eventually(running).toBe(0);
});

test('cancelling leaves no process', async () => {
  const { sleep, running } = sleeper();
  const controller = new AbortController();
  const run = createShell().run(`(${sleep} &); nohup ${sleep} & ${sleep}`, controller);
  await eventually(running).toBe(3);
  controller.abort(new Error('Stop.'));
  await expect(run).rejects.toThrow('Stop.');
  await eventually(running).toBe(0);
  await expect(createShell().run('true', controller)).rejects.toThrow('Stop.');
});

test('a command dies with a host that is killed', async () => {
  const { sleep, running } = sleeper();
  const script = `import { createShell } from '${new URL('../dist/index.js', import.meta.url)}';
    await createShell().run('${sleep} & ${sleep}');`;
  const host = spawn(process.execPath, ['--input-type=module', '-e', script]);
  await eventually(running).toBe(2);
  host.kill('SIGKILL');
  await eventually(running).toBe(0);
});

test('a missing directory or sandbox is an error, and nothing runs', async () => {
  const cwd = scratch();
  await expect(createShell({ cwd: `${cwd}/none` }).run('true')).rejects.toThrow('No shell could start');
  const confined = createShell({ cwd, sandbox: { program: `${cwd}/bwrap` } });
  await expect(confined.run('touch f')).rejects.toThrow('The sandbox does not work');
  expect((await createShell({ cwd }).run('ls')).stdout).toBe('');
});
