import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { deleteOwner, dueSessions, listSessions } from '@x/sessions';
import { expect, onTestFinished, test, vi } from 'vitest';
import { budget } from '../src/index.js';
import { setUp } from './kit.js';

const WAIT = { timeout: 100_000, interval: 20 };

function startSpender(options) {
  const script = fileURLToPath(new URL('spender.mjs', import.meta.url));
  const child = spawn(process.execPath, [script, JSON.stringify(options)], { stdio: ['pipe', 'pipe', 'inherit'] });
  let output = '';
  child.stdout.on('data', (chunk) => (output += chunk));
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, closed: once(child, 'close'), lines: () => output.split('\n').filter(Boolean) };
}

/** An owner's budget across real processes. `open` gives a store, and what tells another process where that is. */
export function acrossProcesses(open) {
  test.each([{ tokens: 60_000 }, { toolCalls: 60 }])(
    'eight processes never pass %o',
    { timeout: 120_000 },
    async (caps) => {
      const { store, where } = open();
      const owner = crypto.randomUUID();
      const spenders = Array.from({ length: 8 }, () => startSpender({ ...where, owner, caps }));
      await vi.waitFor(() => expect(spenders.every(({ lines }) => lines().includes('ready'))).toBe(true), WAIT);
      for (const { child } of spenders) child.stdin.end();
      for (const { closed } of spenders) expect(await closed).toEqual([0, null]);

      const lines = spenders.flatMap((spender) => spender.lines());
      const tokens = lines.reduce((sum, line) => sum + (Number(line) || 0), 0);
      const toolCalls = lines.filter((line) => line === 'call').length;
      if (caps.tokens) expect(tokens).toSatisfy((billed) => billed <= caps.tokens && billed > 0.95 * caps.tokens);
      else expect(toolCalls).toBe(caps.toolCalls);
      const cap = budget({ ...caps, per: 'owner' });
      expect(await cap.spentBy(store, owner)).toMatchObject({ tokens, toolCalls });

      expect((await listSessions(store, { owner })).sessions).toEqual([]);
      expect((await dueSessions(store)).sessions.filter((due) => due.owner === owner)).toEqual([]);
      await deleteOwner(store, owner);
      expect((await cap.spentBy(store, owner)).tokens).toBe(0);
    },
  );

  test('what a killed process held counts as spent, and the rest can be used', { timeout: 120_000 }, async () => {
    const { store, where } = open();
    const owner = crypto.randomUUID();
    const { child, closed, lines } = startSpender({ ...where, owner, caps: { tokens: 3000 }, hangs: true });
    child.stdin.end();
    await vi.waitFor(() => expect(lines()).toHaveLength(2), WAIT);
    child.kill('SIGKILL');
    await closed;

    const cap = budget({ tokens: 3000, per: 'owner' });
    const { agent, model } = setUp(['Done.'], [cap], { store, tools: [] });
    const waiting = agent.run('Go.', { owner });
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 15_000 });
    onTestFinished(() => void vi.useRealTimers());
    expect((await waiting).text).toBe('Done.');
    expect(model.requests[0].maxOutputTokens).toSatisfy((limit) => limit > 1500 && limit < 2000);
    expect((await cap.spentBy(store, owner)).tokens).toBeGreaterThan(1000);
  });
}
