import { once } from 'node:events';
import { chmodSync, renameSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { protectedServer } from './oauth-server.js';
import { IDLE, repl, terminal } from './tmux.js';
import { edit, run, sh, trustedRepository } from './work.js';
import { call, gate } from './world.js';

const ASKS = /Allow\? \[y\/a\/n\]$/;
const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==',
  'base64',
);

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

describe.concurrent('approvals', () => {
  test('a rename, test and commit asks three times, and a chained push still asks', async (t) => {
    const files = { 'a.js': 'old', 'b.js': 'old', 'package.json': '{"scripts":{"test":"echo passed"}}' };
    const { model, enter, shows, screen, place } = await repl(t, files, { prepare: trustedRepository });
    model.replies.push(
      ...[run('git status'), run('ls'), run('grep -rn old .'), edit('a.js', 'old', 'new'), edit('b.js', 'old', 'new')],
      ...[call('move_file', { from: 'a.js', to: 'c.js' }), call('write_file', { path: 'notes', content: 'new' })],
      ...[run('npm test 2>&1 | tail -20'), run('git diff'), run('npm test | tail -5')],
      ...[run('git add -A && git commit -m Rename'), run('git log --oneline -3'), run('npm test && git push'), 'Done.'],
    );
    enter('Rename');
    for (const covered of ['creating, editing', '`npm test …`\\.', '`git add …` and `git commit …`\\.']) {
      await shows(new RegExp(`allow ${covered}[^┌]*Allow\\? \\S+$`));
      enter('a');
    }
    await shows(/allow `git push …`\.[^┌]*Allow\? \S+$/);
    expect(screen().match(/┌/g)).toHaveLength(4);
    expect(sh(place, 'git log -1 --format=%s')).toBe('Rename\n');
    enter('n');
    await shows(/denied, so it did not run\nDone/);
  });

  test('a grant is kept for the folder, listed and revoked, and a new folder at the path has none', async (t) => {
    const { model, enter, shows, ask, cli, folder, write } = await repl(t);
    const touches = async () => model.replies.push(run('touch b')) && (await ask(['--new-session', 'Go'])).code === 0;
    model.replies.push(run('touch a'), run('ls'), 'Done.');
    enter('Go');
    await shows(ASKS);
    enter('f');
    await shows(/allow commands that only read.*Allow\? \S+$/s);
    enter('a');
    await shows(/Done\..*\n\n>$/s);
    enter('/grants');
    await shows(/1\. This folder: `touch …`\n2\. This session: commands that only read/);
    expect(await touches()).toBe(true);
    renameSync(folder, `${folder}-old`);
    write({ other: '' });
    expect([await touches(), (await cli(['grants'])).stdout]).toEqual([false, 'There are no grants.\n']);
    enter('/grants revoke 1');
    await shows(/Revoked: `touch …`\n\n>$/);
    model.replies.push(run('touch c'));
    enter('Again');
    await shows(ASKS);
  });

  test('--sandbox asks nothing, and keeps commands from git, the home and its keys', async (t) => {
    const files = { '../home/.ssh/id_rsa': 'private words', a: '' };
    const { model, enter, shows, read, sent } = await repl(t, files, {
      args: ['--sandbox'],
      prepare: trustedRepository,
    });
    model.replies.push(run('echo x > made; touch .git/hooks/pre-commit ~/outside; cat ~/.ssh/id_rsa'), 'Done.');
    enter('Go');
    await shows(/Done\./);
    expect([read('made'), read('.git/hooks/pre-commit'), read('../home/outside')]).toEqual([
      'x\n',
      undefined,
      undefined,
    ]);
    expect(sent()).not.toContain('private words');
  });
});

describe.concurrent('a command', () => {
  test('streams wide lines across a resize, leaves its last lines, and can be expanded', async (t) => {
    const { model, enter, type, press, shows, screen, tmux, write } = await repl(
      t,
      {},
      { args: ['--allow', 'execute_command'] },
    );
    const wide = '語😀'.repeat(30);
    model.replies.push(
      run(
        `for n in $(seq 20); do printf '\\033[31m%s\\033[0m ${wide}\\n' $n; done; until [ -e go ]; do sleep 0.1; done; exit 1`,
      ),
      'Done.',
    );
    enter('Go');
    await shows(/│ 20 語.*…\n. Running execute_command/);
    type('日本語のテキスト');
    await shows(/> 日本語のテキスト$/);
    tmux('resize-window', '-x', '40', '-y', '24');
    await shows(/│ 20 (語😀){7}語?…\n. Running.*\n> 日本語のテキスト$/u);
    write({ go: '' });
    await shows(/14 earlier lines.*└ exit code 1.*Done\..*> 日本語のテキスト$/s);
    expect(screen().match(/│ 20|Running|日本語/g)).toEqual(['│ 20', '日本語']);
    press('C-o');
    await shows(/\[stdout\]\n1 語/);
  });

  test('is interrupted by Esc, and what it wrote can still be undone', async (t) => {
    const { model, enter, press, shows, screen, read } = await repl(t, {}, { args: ['--allow', 'execute_command'] });
    model.replies.push(run(`touch half; echo begun ${'👍🏽'.repeat(50)}; sleep 600`));
    enter('Go');
    await shows(/│ begun.*Running execute_command \d+s/s);
    expect(screen().match(/│ begun/g)).toHaveLength(1);
    press('Escape');
    await shows(/Cancelled\.\n\n>$/);
    enter('/undo');
    await shows(/half\nUndo these too\? \[y\/N\]$/);
    enter('y');
    await shows(/Deleted: half/);
    expect(read('half')).toBeUndefined();
  });

  test('keeps a server running, which is reached after an approval and ends with the conversation', async (t) => {
    const port = await freePort();
    const server = `require('http').createServer((_, r) => r.end('Served')).listen(${port}, '127.0.0.1', () => console.log('ready', process.pid));`;
    const args = ['--allow', 'execute_command', '--allow', 'http_get'];
    const { model, enter, press, shows, sent } = await repl(t, { 'server.js': server }, { args });
    const waits = (body) =>
      call('read_job', { id: /job-\w+/.exec(body.messages.at(-1).content)[0], until: 'ready', wait_seconds: 5 });
    model.replies.push(
      run('node server.js', { background: true }),
      waits,
      call('http_get', { url: `http://localhost:${port}/` }),
      'Done.',
    );
    enter('Go');
    await shows(new RegExp(`reading from localhost:${port}.*Allow`, 's'));
    enter('y');
    await shows(/Done\..*\n\n>$/s);
    expect(sent()).toContain('Served');
    enter('/jobs');
    await shows(/job-\w+ \(running\) node server\.js/);
    press('C-d');
    await shows(/exit 0/);
    await expect(fetch(`http://127.0.0.1:${port}/`)).rejects.toThrow();
  });
});

describe.concurrent('input', () => {
  test('@ completes and attaches a file but no secret, and an image goes by its path or from the clipboard', async (t) => {
    const files = { 'src/my notes.md': 'Remember the milk', '.env': 'KEY=hidden-value', '../Shot 1\u202fPM.png': PNG };
    const prepare = ({ write, base, env }) => {
      write({ '../bin/wl-paste': `#!/bin/sh\ncat ${base}/Shot*` });
      chmodSync(join(base, 'bin/wl-paste'), 0o755);
      env.PATH = `${base}/bin:${env.PATH}`;
    };
    const { enter, type, press, shows, lastSaid, sent, base, model } = await repl(t, files, { prepare });
    model.replies.push('Seen.', 'Pasted.');
    type('Read @my');
    press('Tab');
    await shows(/> Read @src\/my\\ notes\.md$/);
    enter(`@.env, and '${base}/Shot 1 PM.png'`);
    await shows(/Attached my notes\.md.*\.env is not attached.*Attached Shot.*Seen\..*\n\n>$/s);
    expect(JSON.stringify(lastSaid())).toMatch(/Remember the milk.*data:image\/png;base64,iVBOR/);
    expect(sent()).not.toContain('hidden-value');
    press('C-v', 'Enter');
    await shows(/Pasted\./);
    expect(JSON.stringify(lastSaid())).toContain('data:image/png');
  });

  test('an attached file that is not UTF-8 is named as such', async (t) => {
    const { enter, shows } = await repl(t, { 'old.txt': Buffer.from('café', 'latin1') });
    enter('See @old.txt');
    await shows(/old\.txt has bytes that are not UTF-8/);
  });

  test("! runs the user's own command, whose masked output goes with the next message", async (t) => {
    const { enter, shows, model, sent } = await repl(t, { '.env': 'API_KEY=hidden-value-123' });
    enter('!cat .env; echo 語');
    await shows(/語\nExit code 0.*\n\n>$/s);
    expect(model.requests).toEqual([]);
    model.replies.push('Seen.');
    enter('Why?');
    await shows(/Seen\./);
    expect(sent()).toMatch(/Why\?.*\[masked:API_KEY\]語/);
  });

  test('Esc interrupts a reply, and keeps what was typed', async (t) => {
    const { model, enter, type, press, shows } = await repl(t);
    model.replies.push({ start: 'Endless ', hold: gate().hold });
    enter('Go');
    await shows(/Endless/);
    type('Instead');
    press('Escape');
    await shows(/Cancelled\.\n\n> Instead$/);
  });

  test('a skill reloads as it is saved, but cannot give itself approvals', async (t) => {
    const { enter, shows, write, sent, model } = await repl(t, { a: '' }, { prepare: trustedRepository });
    const save = (body, more = '') =>
      write({ '.agents/skills/tidy/SKILL.md': `---\ndescription: Tidies.\n${more}---\n${body}` });
    save('Sweep.');
    await vi.waitFor(async () => {
      enter('/help');
      await shows(IDLE);
      await shows(/\/tidy +Tidies/, 500);
    }, 60_000);
    save('Mop.', 'allowed-tools: Bash\n');
    model.replies.push(run('touch ran'));
    enter('/tidy');
    await shows(/approve no\s+tools.*Allow\?/s);
    expect(sent()).toContain('Mop.');
  });
});

test('/mcp signs in to a server, whose token is kept, masked and deleted again', async (t) => {
  const [url, port] = [await protectedServer(t), await freePort()];
  const prepare = async ({ cli, env }) => {
    Object.assign(env, { AGENT_WORKS_OAUTH_PORT: String(port), BROWSER: 'true' });
    await cli(['trust']);
  };
  const files = { '.mcp.json': JSON.stringify({ mcpServers: { tracker: { url } } }) };
  const { enter, shows, screen, model, ask, cli, sent, place } = await repl(t, files, { columns: 500, prepare });
  const addressIn = (text) => /http:\S+authorize\S+/.exec(text)[0];
  enter('Hi');
  await shows(/needs a sign-in: \/mcp login tracker.*\n\n>$/s);
  enter('/mcp login tracker');
  await shows(/Address:$/);
  expect((await fetch(`http://127.0.0.1:${port}/callback?code=x&state=other`)).status).toBe(404);
  expect(await (await fetch(addressIn(screen()))).text()).toContain('close this page');
  await shows(/tracker is ready, with 1 tool\.\n\n>$/);
  model.replies.push(call('mcp__tracker__whoami'), run('cat ~/.agent-works/sign-ins/*'));
  await ask(['--new-session', '--allow', 'execute_command', 'Who?']);
  expect(sent()).toMatch(/Signed in with \[.*masked:MCP_ACCESS_TOKEN/);
  enter('/mcp logout tracker');
  await shows(/logout tracker\ntracker needs a sign-in/);
  expect((await cli(['mcp'])).stdout).toBe('tracker needs a sign-in: agent-works mcp login tracker\n');

  const remote = terminal(t, place, ['mcp', 'login', 'tracker'], { name: 'remote', columns: 500 });
  await remote.shows(/Address:$/);
  remote.enter((await fetch(addressIn(remote.screen()), { redirect: 'manual' })).headers.get('location'));
  await remote.shows(/tracker is ready.*exit 0/s);
});
