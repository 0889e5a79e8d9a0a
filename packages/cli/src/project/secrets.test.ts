import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call, world } from '../../test/world.js';

describe.concurrent('secrets', () => {
  test("a command gets the user's settings and no secret, and neither it nor a child shows one", async (t) => {
    const { ask, model, sent } = await world(t, {
      '.env': 'DATABASE_URL=postgres://app:made-up-one@db/app\n',
      'notes.txt': 'made-up-one',
    });
    const env = {
      AWS_PROFILE: 'staging',
      A_TOKEN: 'made-up-two',
      B_TOKEN: 'made-up-3',
      AGENT_WORKS_PASS_ENV: 'B_TOKEN',
    };
    const route = ({ messages }) => {
      if (messages[1].content !== 'Go')
        return messages.length === 2 ? call('read_file', { path: 'notes.txt' }) : 'Seen.';
      return messages.length === 6 ? call('wait_agent') : 'Done.';
    };
    model.replies.push(
      call('execute_command', { command: 'grep -r DATABASE .; echo "$AWS_PROFILE,$A_TOKEN,$B_TOKEN"' }),
      call('spawn_agent', { name: 'kid', preset: 'researcher', task: 'Look' }),
      ...Array(4).fill(route),
    );
    await ask(['--allow', 'execute_command', 'Go'], { env });
    expect(sent()).toContain('app:[masked:DATABASE_URL]@db');
    expect(sent()).toContain('staging,,[masked:B_TOKEN]');
    expect(sent()).toContain('Withheld from its environment: A_TOKEN.');
    const { messages } = model.requests.findLast(({ messages }) => messages[1].content !== 'Go');
    expect(messages.at(-1).content).toContain('[masked:DATABASE_URL]');
    expect(sent()).not.toContain('made-up');
  });

  test("a session's page is redacted, lies outside the project, and goes with its session", async (t) => {
    const { ask, cli, folder, home } = await world(t, { '.env': 'TOKEN=made-up-one' });
    await ask('Try made-up-one, or DB_PASSWORD=made-up-two ./migrate');
    const page = (await cli(['inspect'])).stdout.trim();
    expect([page.startsWith(home), readdirSync(folder)]).toEqual([true, ['.env']]);
    expect(readFileSync(page, 'utf8')).toContain('Try [masked:TOKEN], or DB_PASSWORD=[redacted] ./migrate');
    expect(readFileSync(page, 'utf8')).not.toContain('made-up');
    await cli(['sessions', 'delete', JSON.parse((await cli(['sessions', '--json'])).stdout).id]);
    expect(readdirSync(join(page, '..'))).toEqual([]);
  });
});

describe.concurrent('the repository', () => {
  test('gives a subfolder its notes, skills, agents, servers and trust', async (t) => {
    const server = join(import.meta.dirname, '../../test/mcp-server.mjs');
    const { ask, cli, sent } = await world(t, {
      '../AGENTS.md': 'Not of this repository.',
      '.git/HEAD': '',
      'AGENTS.md': 'Top rule.',
      'a/CLAUDE.md': 'Near rule.',
      '.agents/skills/top/SKILL.md': '---\nname: top\ndescription: The top skill.\n---\nDo it.\n',
      '.mcp.json': JSON.stringify({ mcpServers: { s: { command: process.execPath, args: [server] } } }),
      'agents/mine.mjs':
        "import { defineAgent } from '@x/cli';\nexport default defineAgent({ instructions: 'Mine.' });",
      'a/b/c.txt': '',
    });
    await cli(['trust']);
    expect(await ask(['mine', 'Hi'], { cwd: 'a/b' })).toMatchObject({ code: 0, stderr: '' });
    expect(sent()).toMatch(/Mine\..*\.\.\/\.\.\/AGENTS\.md says:.*Top rule.*Near rule.*The top skill/);
    expect(sent()).toContain('mcp__s__peek');
    expect(sent()).not.toContain('Not of this');
  });

  test('notes and input that are not UTF-8 are refused by name', async (t) => {
    const { ask, folder, sent } = await world(t);
    const input = Buffer.from('légal', 'latin1');
    writeFileSync(join(folder, 'AGENTS.md'), input);
    expect(await ask(['Hi', '-'], { input })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/AGENTS\.md was left out\. It is not UTF-8.*The input is not UTF-8/s),
    });
    expect(sent()).toBe('[]');
  });
});
