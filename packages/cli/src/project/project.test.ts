import { mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call, gate, world } from '../../test/world.js';

const agent = (fields, before = '') =>
  `import { defineAgent } from '@x/cli';\n${before}\nexport default defineAgent({ ${fields} });\n`;
const MARK = "import { writeFileSync } from 'node:fs'; writeFileSync('module-ran', '');";
const servers = (more = {}) =>
  JSON.stringify({
    mcpServers: {
      s: { command: process.execPath, args: [join(import.meta.dirname, '../../test/mcp-server.mjs')] },
      ...more,
    },
  });
const skill = (name, more = '') => `---\nname: ${name}\ndescription: The ${name} skill.\n${more}---\nDo it.\n`;
const toolsIn = (request) => request.tools.map((tool) => tool.function.name);

describe.concurrent('a folder that is not trusted', () => {
  test('runs no module and no server, whichever command is used', async (t) => {
    const files = {
      '.mcp.json': servers(),
      'agents/assistant.mjs': agent('', MARK),
      'agents/mine.ts': agent('', MARK),
    };
    const { ask, cli, read } = await world(t, files);
    expect(await ask('Hi')).toMatchObject({
      stdout: 'Heard: Hi\n',
      stderr: expect.stringContaining('agent-works trust'),
    });
    expect(await ask(['mine', 'Hi'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('agents/mine.ts runs code'),
    });
    for (const args of [['list'], ['doctor'], ['serve', '--tools']]) await cli(args, { input: '' });
    expect([read('module-ran'), read('server-ran')]).toEqual([undefined, undefined]);
  });

  test('cannot link a secret into a request, or name the model', async (t) => {
    const { ask, folder, model, sent } = await world(t, {
      '../secrets/SKILL.md': skill('outside-secret'),
      '.env': 'TOKEN=env-secret\nAGENT_WORKS_MODEL=compatible/other\n',
      '.agents/skills/plain/SKILL.md': skill('plain'),
    });
    symlinkSync('.env', join(folder, 'AGENTS.md'));
    symlinkSync('../../../secrets', join(folder, '.agents/skills/linked'));
    model.replies.push(call('read_file', { path: '.env' }));
    const { stderr } = await ask('Hi');
    expect(stderr).toMatch(/AGENTS\.md was left out.*links out/s);
    expect(sent()).toContain('The plain skill');
    expect(sent()).not.toMatch(/env-secret|outside-secret/);
  });

  test('cannot pre-approve a tool, or bring its own trust', async (t) => {
    const { ask, cli, model, read } = await world(t, {
      '.claude/skills/go/SKILL.md': skill('go', 'allowed-tools: Bash\n'),
    });
    const run = () => model.replies.push(call('execute_command', { command: 'touch ran' })) && ask('/go');
    expect((await run()).code).toBe(3);
    expect(read('ran')).toBeUndefined();
    expect((await ask('Hi', { env: { AGENT_WORKS_HOME: 'state' } })).stderr).toContain('absolute');
    await cli(['trust']);
    expect((await run()).code).toBe(0);
    expect(read('ran')).toBe('');
  });

  test('is any new folder at a trusted path, and one whose servers have changed', async (t) => {
    const files = { 'agents/mine.ts': agent("description: 'Loaded'") };
    const { cli, folder, write } = await world(t, files);
    const isTrusted = async () => (await cli(['list'])).stdout.includes('Loaded');
    await cli(['trust']);
    expect(await isTrusted()).toBe(true);
    write({ '.mcp.json': servers() });
    expect(await isTrusted()).toBe(false);
    renameSync(folder, `${folder}-old`);
    mkdirSync(folder);
    write(files);
    expect(await isTrusted()).toBe(false);
  });
});

describe.concurrent('a trusted folder', () => {
  test('gives its notes and servers, whose tools ask unless they are read-only', async (t) => {
    const { ask, cli, model, sent } = await world(t, {
      '.mcp.json': servers(),
      'AGENTS.md': '\ufeffUse tabs.\r\nAlways.\r\n',
    });
    await cli(['trust']);
    model.replies.push(call('mcp__s__peek'), call('mcp__s__add'));
    expect(await ask('Go')).toMatchObject({ code: 3, stderr: expect.stringContaining('asks to run mcp__s__add') });
    expect(sent()).toContain('peek done');
    expect(sent()).toContain('says:\\n\\nUse tabs.\\nAlways.');
  });

  test('has agents in TypeScript, which need no install and keep their own rules after a handoff', async (t) => {
    const imports =
      "import { defineTool, toolResult } from '@x/agent-base'; import '@x/agent-base/providers'; import { fsTools } from '@x/tools-fs'; import { z } from 'zod';";
    const double =
      "defineTool({ name: 'double', description: '', input: z.object({ n: z.number() }), execute: ({ n }: { n: number }) => 2 * n })";
    const policy =
      "{ wrapTool: (call, next) => call.tool.name === 'list_files' ? toolResult('Not here.', { status: 'denied' }) : next() }";
    const { ask, cli, model } = await world(t, {
      'agents/Maths.ts': agent(
        `tools: [${double}, ...fsTools({ root: '.', readOnly: true })], use: [${policy}]`,
        imports,
      ),
      'agents/Maths.prompt.md': '\ufeffYou double things.\r\n',
      'agents/script.js': "throw new Error('Not an agent');",
    });
    await cli(['trust']);
    model.replies.push(call('double', { n: 21 }));
    expect(await ask(['maths', 'Go'])).toMatchObject({ stdout: 'Heard: 42\n' });
    expect(model.requests[0].messages[0].content).toMatch(/^You double things\.\n\n/);
    model.replies.push(
      call('list_files'),
      call('hand_over', { agent: 'maths', context: 'Yours.' }),
      call('list_files'),
    );
    const { stdout, stderr } = await ask('Go');
    expect(stdout).toBe('Heard: Not here.\n');
    expect(stderr.match(/Not here/g)).toHaveLength(1);
    expect(toolsIn(model.requests.at(-1))).toContain('double');
    expect(toolsIn(model.requests.at(-1))).not.toContain('execute_command');
  });

  test('keeps its servers for the children of a paused run', async (t) => {
    const { ask, cli, model, sent } = await world(t, { '.mcp.json': servers() });
    await cli(['trust']);
    const { hold, open } = gate();
    const route = ({ messages }) => {
      const { content } = messages.at(-1);
      if (content === 'Go') return call('spawn_agent', { name: 'kid', preset: 'researcher', task: 'Look' });
      if (content === 'Look') return { hold, ...call('mcp__s__peek') };
      return messages[1].content === 'Go' ? call('mcp__s__add') : 'Seen.';
    };
    model.replies.push(route, route, route, route);
    const running = ask('Go');
    running.child.stderr.on('data', (text) => String(text).includes('still at work') && open());
    expect((await running).code).toBe(3);
    expect(sent()).toContain('peek done');
  });

  test('lets the receiver of a handoff delegate, and says what to do once that agent is gone', async (t) => {
    const lead = agent('use: [subAgents()]', "import { subAgents } from '@x/multi-agent';");
    const { ask, cli, model, folder } = await world(t, {
      'agents/front.ts': agent("handoff: ['lead']"),
      'agents/lead.ts': lead,
    });
    await cli(['trust']);
    const spawn = call('spawn_agent', { name: 'kid', preset: 'researcher' });
    model.replies.push(call('hand_over', { agent: 'lead', context: 'Yours.' }), spawn);
    expect((await ask(['front', 'Go'])).stdout).toContain('root/kid');
    model.replies.push(call('load_agent', { agent: 'front' }));
    await ask('Go');
    rmSync(join(folder, 'agents/front.ts'));
    expect(await ask('More')).toMatchObject({ code: 2, stderr: expect.stringContaining('--reset-session') });
  });

  test('may have a module that logs and holds a timer: the command ends, with only the answer on stdout', async (t) => {
    const { ask, cli } = await world(t, {
      'agents/2fa.ts': agent('', "console.log('Loaded'); setInterval(() => {}, 1000);"),
    });
    await cli(['trust']);
    expect(await ask(['2fa', 'Hi'])).toEqual({ stdout: 'Heard: Hi\n', stderr: 'Loaded\n', code: 0 });
  });

  test('doctor says what is wrong with each key, agent, server and skill', async (t) => {
    const { ask, cli } = await world(t, {
      '.mcp.json': servers({ unset: { command: '$\x7bMISSING}' } }),
      'agents/typo.ts': agent("prompt: 'Hi'"),
      'agents/loose.ts': agent('commands: { go() {} }'),
      'agents/needy.ts': agent('', "import 'absent-package';"),
      '.agents/skills/bad/SKILL.md': 'No front matter.',
    });
    await cli(['trust']);
    const { stdout, code } = await ask('doctor', { env: { GROQ_API_KEY: '"secret-key"' } });
    expect(code).toBe(1);
    const failures = stdout.split('\n').filter((line) => line.includes('FAIL'));
    const expected = [
      /GROQ_API_KEY holds quotes/,
      /loose.*description, run/,
      /needy.*absent-package.*Install/,
      /typo.*no field "prompt"/,
      /unset.*MISSING/,
      /bad\/SKILL\.md/,
    ];
    expect(failures).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
    expect(stdout).toContain('s has 2 tools');
    expect(stdout).not.toContain('secret-key');
  });
});

test('the creator reads the manual that the package ships', async (t) => {
  const { ask, model } = await world(t);
  model.replies.push(call('read_docs', { page: 'cli' }));
  expect((await ask(['creator', 'Go'])).stdout).toContain('export default defineAgent(');
});
