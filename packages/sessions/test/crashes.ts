import { createHash } from 'node:crypto';
import {
  callsOf,
  createAgent,
  type Entry,
  readSession,
  type SessionStore,
  type ToolCallPart,
  textOf,
} from '@x/agent-base';
import { historyProblem, scriptedModel } from '@x/agent-base/testing';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { seed } from '../../../scripts/seed.mjs';
import { dueSessions, pendingApprovals } from '../src/index.js';
import { isBlocked, type Job, type Place, type Said, start, storeAt } from './processes.js';

const KILLS = Number(process.env.KILLS ?? 12);

/** Checks what the processes of one session said against its log. */
export function checkAccounts(entries: readonly Entry[], said: Said[]): void {
  for (const { at, count, hash } of said.flatMap(({ acknowledged }) => acknowledged ?? [])) {
    const stored = JSON.stringify(entries.slice(at, at + count));
    expect(createHash('sha1').update(stored).digest('hex'), `the append at ${at}`).toBe(hash);
  }
  const runs = said.flatMap(({ ran }) => ran ?? []);
  const calls = entries.flatMap((entry) => (entry.type === 'reply' ? entry.content : []));
  const byJob = new Map<string, ToolCallPart[]>();
  for (const call of callsOf(calls)) {
    const { job } = JSON.parse(call.arguments);
    byJob.set(job, [...(byJob.get(job) ?? []), call]);
  }
  for (const [job, twins] of byJob) {
    const own = runs.filter((run) => run.job === job);
    const isOwn = (callId?: string) => twins.some(({ id }) => id === callId);
    const recorded = entries.filter((entry) => 'callId' in entry && isOwn(entry.callId));
    const results = recorded.filter((entry) => entry.type === 'tool-result');
    expect(results).toHaveLength(twins.length);
    expect(own.length).toBeLessThanOrEqual(recorded.length - results.length);
    // However often the model asked for it.
    expect(own.length).toBeLessThanOrEqual(['pay', 'refund'].includes(twins[0].name) ? 1 : 3 * twins.length);
    expect(new Set(own.map(({ idempotencyKey }) => idempotencyKey)).size).toBeLessThanOrEqual(twins.length);
    if (results.some(({ status }) => status === 'ok')) expect(own.length).toBeGreaterThan(0);
    const asked = entries.findLast((entry) => entry.type === 'question' && entry.question.callId === twins[0].id);
    if (asked?.type === 'question' && own[0])
      expect(asked.question.payload).toMatchObject({ args: { usd: own[0].usd } });
  }
}

/** Whatever the moment of a crash, the index says what the log does. */
async function checkIndex(store: SessionStore, session: string): Promise<void> {
  const { dueAt, approvals } = await readSession(store, session);
  expect((await dueSessions(store)).sessions.find(({ id }) => id === session)?.dueAt).toBe(dueAt);
  expect(await pendingApprovals(store)).toMatchObject(approvals);
}

/** What must hold on any store that processes share. */
export function testCrashes(newPlace: () => Place): void {
  test(`${KILLS} kills at random moments lose nothing and repeat nothing`, {
    timeout: 60_000 + KILLS * 5000,
  }, async () => {
    const place = newPlace();
    const store = storeAt(place);
    const outsider = createAgent({ model: scriptedModel([]), store });
    const dice = fc.sample(fc.noBias(fc.nat(999)), { seed, numRuns: KILLS * 100 });
    const roll = (sides: number) => (dice.pop() as number) % sides;
    const call = () => ({ name: ['pay', 'refund', 'sync', 'look'][roll(4)], size: roll(8) === 0 ? 50_000 : 1 });
    const totals = { kills: 0, sessions: 0, appends: 0, toolRuns: 0, unknown: 0, retries: 0, torn: 0 };
    while (totals.kills < KILLS) {
      const session = `s${totals.sessions++}`;
      const script = Array.from({ length: 12 }, () => Array.from({ length: 1 + roll(3) }, call));
      const said: Said[] = [];
      const steered: string[] = [];
      for (let ended = ''; ended !== 'completed'; ) {
        const worker = start({ place, session, script, approve: true, retries: true, deploy: roll(4) });
        const [lines, microseconds] = [1 + roll(24), roll(1000) * 2];
        await worker.until(({ length }) => length >= lines);
        if (roll(3) === 0) await outsider.steer(session, steered[steered.push(`steer ${steered.length}`) - 1]);
        // A timer would only ever strike on the millisecond.
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, microseconds / 1000);
        if (totals.kills < KILLS) worker.kill();
        const outcome = await worker.done;
        ended = outcome.ended;
        expect(['SIGKILL', 'completed'], outcome.message).toContain(ended);
        if (ended === 'SIGKILL') totals.kills++;
        said.push(...outcome.said);
        // Postgres may still be carrying out the last statement of a dead process.
        await vi.waitFor(() => checkIndex(store, session), 10_000);
      }
      const { entries, messages, text } = await readSession(store, session);
      checkAccounts(entries, said);
      expect(historyProblem(messages)).toBeUndefined();
      const calls = entries.flatMap((entry) => (entry.type === 'reply' ? callsOf(entry.content) : []));
      expect(new Set(calls.map((call) => call.arguments)).size).toBe(script.flat().length);
      expect(messages.filter(({ role }) => role === 'tool')).toHaveLength(calls.length);
      totals.retries += calls.length - script.flat().length;
      expect(entries.flatMap((entry) => (entry.type === 'queued' ? textOf(entry.content) : []))).toEqual(steered);
      expect(text).toBe('Finished.');
      totals.appends += said.filter(({ acknowledged }) => acknowledged).length;
      totals.toolRuns += said.filter(({ ran }) => ran).length;
      totals.unknown += entries.filter((entry) => 'status' in entry && entry.status === 'unknown').length;
      totals.torn += entries.filter(({ type }) => type === 'damaged').length;
    }
    if (process.env.KILLS) console.log(JSON.stringify(totals));
  });

  test('a run that keeps killing its process ends in an error', async () => {
    const job: Job = { place: newPlace(), session: 's', script: [], trouble: 'die in model' };
    const ends: string[] = [];
    while (ends.length < 11) ends.push((await start(job).done).ended);
    expect(ends).toEqual([...Array(10).fill('SIGKILL'), 'crash_loop']);
  });

  test.each([
    ['pay', 1, 'unknown'],
    ['sync', 3, 'interrupted'],
  ])('%s, which kills its process, begins %i times and ends as %s', async (name, times, status) => {
    const job: Job = { place: newPlace(), session: 's', script: [[{ name }]], trouble: `die in ${name}` };
    for (let death = 0; death < times; death++) expect((await start(job).done).ended).toBe('SIGKILL');
    expect(await start(job).done).toMatchObject({ ended: 'completed', ran: [] });
    expect(await storeAt(job.place).read('s')).toContainEqual(expect.objectContaining({ status }));
  });

  /** Eight processes answer one approval in the same instant, and each then resumes the run. */
  async function race(decisionOf: (index: number) => string) {
    const job: Job = { place: newPlace(), session: 's', script: [[{ name: 'refund' }]] };
    const store = storeAt(job.place);
    expect((await start(job).done).ended).toBe('paused');
    const [{ id }] = await pendingApprovals(store);
    const workers = Array.from({ length: 8 }, (_, n) =>
      start({ ...job, gated: true, answer: { id, decision: decisionOf(n) } }),
    );
    await Promise.all(workers.map(({ until }) => until(isBlocked)));
    for (const { unblock } of workers) unblock();
    const outcomes = await Promise.all(workers.map(({ done }) => done));
    const answers = (await store.read('s')).flatMap((entry) => (entry.type === 'answer' ? entry.answer : []));
    return { answers, ends: outcomes.map(({ ended }) => ended), effects: outcomes.flatMap(({ ran }) => ran).length };
  }

  test('eight processes that allow one call at once cause one effect', async () => {
    expect(await race(() => 'allow-once')).toEqual({
      answers: ['allow-once'],
      ends: Array(8).fill('completed'),
      effects: 1,
    });
  });

  test('when eight processes disagree, one answer holds and the others are told', async () => {
    const { answers, ends, effects } = await race((n) => (n % 2 ? 'deny' : 'allow-once'));
    expect(answers).toHaveLength(1);
    expect(effects).toBe(answers[0] === 'deny' ? 0 : 1);
    expect(ends.sort()).toEqual([...Array(4).fill('already_answered'), ...Array(4).fill('completed')]);
  });

  test('a driver keeps its session while it is blocked, and not once it is dead', async () => {
    const job: Job = { place: newPlace(), session: 's', script: [], trouble: 'block in model' };
    const store = storeAt(job.place);
    const worker = start(job);
    await worker.until(isBlocked);
    expect(await store.acquire('s')).toBeUndefined();
    worker.kill();
    await worker.done;
    const lease = await store.acquire('s');
    expect(lease).toBeDefined();
    await lease?.release();
  });
}
