// All the middleware at once, under provider faults and SIGKILL. STRESS=20 runs twenty seeds, from SEED.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { seed as firstSeed } from '../../../scripts/seed.mjs';

const { STRESS } = process.env;
const seeds = Array.from({ length: Number(STRESS ?? 1) }, (_, index) => firstSeed + index);
const KILLS = STRESS ? 8 : 3;
const SESSIONS = 4;
const HANG_MS = 120_000;
const counts = {};

async function live(settings) {
  const args = [join(import.meta.dirname, 'chaos/life.mjs'), JSON.stringify({ ...settings, sessions: SESSIONS })];
  const child = spawn(process.execPath, args, { timeout: HANG_MS, killSignal: 'SIGTERM' });
  let stderr = '';
  child.stderr.on('data', (data) => (stderr += data));
  child.stdout.on('data', () => child.kill('SIGKILL'));
  const [code, signal] = await once(child, 'close');
  return { end: signal ?? code, stderr };
}

/** Effects that ran twice, or with no approval before them. */
function wrongEffects(facts) {
  const [allowed, done] = [new Set(), new Set()];
  return facts.filter(({ type, tool, nonce }) => {
    if (type === 'allowed') allowed.add(nonce);
    if (type !== 'effect') return false;
    const isWrong = done.has(nonce) || (tool !== 'email' && !allowed.has(nonce));
    done.add(nonce);
    return isWrong;
  });
}

test.each(seeds)(
  'no request is invalid, no effect wrong and no session wedged: seed %i',
  { timeout: 0 },
  async (seed) => {
    const dir = mkdtempSync(join(tmpdir(), 'chaos-'));
    for (let life = 0; life < KILLS; life++) {
      expect(await live({ dir, seed, life }), dir).toEqual({ end: 'SIGKILL', stderr: '' });
    }
    expect(await live({ dir, seed, life: KILLS, isCalm: true }), dir).toEqual({ end: 0, stderr: '' });

    const lines = readFileSync(join(dir, 'ledger'), 'utf8').trim().split('\n');
    const facts = lines.map((line) => JSON.parse(line));
    const all = (type) => facts.filter((fact) => fact.type === type);
    for (const { type } of facts) counts[type] = (counts[type] ?? 0) + 1;
    expect([...new Set(all('violation').map(({ problem }) => problem))], dir).toEqual([]);
    expect(wrongEffects(facts), dir).toEqual([]);
    expect(all('effect')).not.toEqual([]);
    expect(all('ended')).toHaveLength(2 * SESSIONS);
    expect(all('audit'), dir).toMatchObject([{ verdict: { ok: true } }]);
    rmSync(dir, { recursive: true });
  },
);

afterAll(() => {
  if (STRESS) console.log({ kills: seeds.length * KILLS, ...counts });
});
