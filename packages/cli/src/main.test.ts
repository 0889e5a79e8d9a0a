import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test, vi } from 'vitest';
import { BIN, call, gate, world } from '../test/world.js';

const answerIn = (stderr) => /agent-works (answer .*)/.exec(stderr)[1].split(' ');

describe.concurrent('one message', () => {
  test('with no model, the tour says so, answers from its tools and keeps nothing', async (t) => {
    const { cli, home, folder } = await world(t);
    const { stdout, stderr, code } = await cli(['Hello']);
    expect(code).toBe(0);
    expect(stderr).toMatch(/offline tour.*load_skill.*\[root\/clerk\] ● read_file.*calculator.*edit_file: denied/s);
    expect(stdout).toMatch(/^\[scripted model\] The revenue is \*\*366\.9 EUR/);
    expect([...readdirSync(home), ...readdirSync(folder)]).toEqual([]);
  });

  test.for([
    [['--model', 'nope/x', 'Hi'], 'The presets'],
    [['--model', 'compatible/x', 'Hi'], '--base-url'],
    [['--base-url', 'http://127.0.0.1', 'Hi'], '--model'],
    [['creator', 'Hi'], 'Set an API key'],
    [['--load-session', 'nope'], 'agent-works sessions'],
    [['serve', '--port', '0'], 'AGENT_WORKS_TOKEN'],
  ])('%j is one plain message with the fix', async ([args, fix], t) => {
    const { stdout, stderr, code } = await (await world(t)).cli(args);
    expect({ stdout, code, lines: stderr.split('\n').length }).toEqual({ stdout: '', code: 2, lines: 2 });
    expect(stderr).toContain(fix);
  });

  test('a pipe gets only the answer: no retried attempt, tool or control character', async (t) => {
    const { ask, model } = await world(t);
    model.replies.push(
      { ...call('calculator', { expression: '6*7' }), start: 'Let me see.' },
      { cut: 'Half' },
      'Whole\x1b[2J',
    );
    const { stdout, stderr, code } = await ask('Hi');
    expect({ stdout, code }).toEqual({ stdout: 'Whole␛[2J\n', code: 0 });
    expect(stderr).toContain('result: 42');
    expect(stderr).not.toContain('Half');
  });

  test('piped input follows the message, or stands for it', async (t) => {
    const { ask, folder, env, flags } = await world(t);
    const script = `(sleep 1; echo late) | "$0" "$@"`;
    const piped = await promisify(execFile)('sh', ['-c', script, process.execPath, BIN, 'Read', ...flags], {
      cwd: folder,
      env,
    });
    expect(piped.stdout).toBe('Heard: Read\n\nlate\n\n');
    expect((await ask([], { input: '\ufeffAlone' })).stdout).toBe('Heard: Alone\n');
    expect(await ask([], { input: '' })).toMatchObject({ code: 2, stderr: expect.stringContaining('Give a message') });
    expect(await ask('Hi', { input: 'a\0b' })).toMatchObject({ code: 2, stderr: expect.stringContaining('binary') });
  });

  test('--json gives events, and a failure its code', async (t) => {
    const { ask, model } = await world(t);
    model.replies.push(call('list_files'), { status: 401 });
    const { stdout, code } = await ask(['--json', 'Hi']);
    const events = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(code).toBe(1);
    expect(events.map(({ type }) => type)).toEqual(expect.arrayContaining(['reply', 'tool-started', 'tool-finished']));
    expect(events.at(-1)).toMatchObject({ type: 'run-finished', outcome: 'failed', error: { code: 'auth' } });
  });

  test('a missing key is said once', async (t) => {
    const { cli } = await world(t);
    const stderr = 'anthropic/x needs an API key. Set ANTHROPIC_API_KEY.\n';
    expect(await cli(['Hi', '--model', 'anthropic/x'])).toEqual({ stdout: '', stderr, code: 1 });
  });

  test('a change pauses, and the printed command makes it once', async (t) => {
    const { ask, cli, model, read } = await world(t, { 'log.txt': 'one\n' });
    model.replies.push(call('append_file', { path: 'log.txt', content: 'two\n' }), 'Added.');
    const { stdout, stderr, code } = await ask('Add', { input: 'y\n' });
    expect({ stdout, code, file: read('log.txt') }).toEqual({ stdout: '', code: 3, file: 'one\n' });
    expect(stderr).toContain('│  one\n│ +two\n');
    expect(await cli(answerIn(stderr))).toMatchObject({ stdout: 'Added.\n', code: 0 });
    expect(await cli(answerIn(stderr))).toMatchObject({ stdout: 'Added.\n', code: 0 });
    expect(read('log.txt')).toBe('one\ntwo\n');
  });

  test('commands and hosts ask, unless --allow names the tool', async (t) => {
    const { ask, model, read } = await world(t);
    const url = 'https://example.invalid/';
    const command = ['execute_command', { command: 'touch ran' }];
    model.replies.push(
      {
        calls: [
          ['http_get', { url }],
          ['web_scrape', { url }],
        ],
      },
      { calls: [command] },
    );
    expect((await ask('Go')).stderr.match(/asks to run \w+/g)).toHaveLength(2);
    expect((await ask('Go')).stderr).toContain('asks to run execute_command');
    expect(read('ran')).toBeUndefined();
    model.replies.push({ calls: [command] });
    expect((await ask(['Go', '--allow', 'execute_command'])).code).toBe(0);
    expect(read('ran')).toBe('');
  });

  test('an interrupt exits with 130, and --resume finishes the run', async (t) => {
    const { ask, model } = await world(t);
    model.replies.push({ hold: gate().hold });
    const running = ask('Slow');
    await vi.waitUntil(() => model.requests.length > 0, 50_000);
    running.child.kill('SIGINT');
    expect(await running).toMatchObject({ code: 130, stdout: '' });
    expect((await ask('--resume')).stdout).toBe('Heard: Slow\n');
  });
});

describe.concurrent('sessions', () => {
  test('each agent continues its own, which can be reset and loaded', async (t) => {
    const { ask, cli, model } = await world(t);
    const heard = () =>
      model.requests
        .at(-1)
        .messages.filter(({ role }) => role === 'user')
        .map(({ content }) => content);
    await ask('One');
    await ask(['creator', 'Other']);
    await ask(['--new-session', 'Aside']);
    await ask('Two');
    expect(heard()).toEqual(['One', 'Two']);
    const [, id] = /\* (assistant-\w+)/.exec((await cli(['--list-sessions'])).stdout);
    await ask(['--reset-session', 'Three']);
    expect(heard()).toEqual(['Three']);
    await cli(['--load-session', id.slice(-8, -2)]);
    expect((await cli(['--session-info'])).stdout).toMatch(new RegExp(`${id}.*4 messages.*75% cached`, 's'));
    expect(JSON.parse((await cli(['--session-info', '--json'])).stdout)).toMatchObject({ id, status: 'completed' });
  });

  test("they are private and outside the folder; a child's is hidden, and pruned with its parent's", async (t) => {
    const { ask, cli, model, home, folder } = await world(t);
    const route = ({ messages }) => {
      const { content } = messages.at(-1);
      if (content === 'Delegate') return call('spawn_agent', { name: 'kid', preset: 'researcher', task: 'Think' });
      return content.includes('"tools"') ? call('wait_agent') : 'Done.';
    };
    model.replies.push(route, route, route, route);
    await ask('Delegate');
    const kept = () => readdirSync(home, { recursive: true }).filter((path) => !path.includes('cache'));
    const logs = () => kept().filter((path) => path.endsWith('.ndjson'));
    expect(logs()).toHaveLength(2);
    expect(kept().filter((path) => statSync(join(home, path)).mode & 0o077)).toEqual([]);
    expect(readdirSync(folder)).toEqual([]);
    expect((await cli(['sessions'])).stdout).toMatch(/^\* assistant-\w+ +\dm +Delegate\n$/);
    expect((await cli(['inspect', '-o', '-'])).stdout).toContain('Delegate');
    expect((await cli(['sessions', 'prune', '--days', '0'])).stdout).toBe('Deleted 0 sessions.\n');
    await ask(['--reset-session', 'Next']);
    const state = join(home, '.agent-works/folders', readdirSync(join(home, '.agent-works/folders'))[0]);
    mkdirSync(join(state, 'pasted'));
    writeFileSync(join(state, 'pasted/old.png'), '');
    const [pruned] = (await cli(['sessions', 'prune', '--days', '0'])).stdout.split('\n');
    expect(logs()).toHaveLength(1);
    expect(readdirSync(join(state, 'pasted'))).toEqual([]);
    const { id } = JSON.parse((await cli(['sessions', '--json'])).stdout);
    expect((await cli(['sessions', 'delete', id, pruned])).code).toBe(2);
    expect((await cli(['sessions', 'delete', id])).code).toBe(0);
    expect(logs()).toEqual([]);
  });
});

test('serve offers tools and an agent over MCP', async (t) => {
  const { McpHub } = await import('@x/mcp-hub');
  const { folder, env, flags, read } = await world(t);
  const server = (...args) => ({ command: process.execPath, args: [BIN, 'serve', ...args], cwd: folder, env });
  const hub = new McpHub().addServer('tools', server('--tools')).addServer('agent', server(...flags));
  t.onTestFinished(() => hub.close());
  await hub.connectAll();
  expect(JSON.stringify(await hub.callTool('tools', 'calculator', { expression: '6*7' }))).toContain('42');
  expect((await hub.callTool('agent', 'assistant', { message: 'Hi' })).content[0].text).toBe('Heard: Hi');
  await hub.callTool('tools', 'write_file', { path: 'a', content: '' }).catch(() => {});
  expect(read('a')).toBeUndefined();
});
