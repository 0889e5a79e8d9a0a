import { AgentError, createAgent, memoryStore, sleep } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { eventChannel } from '@x/sessions';
import { expect, it } from 'vitest';
import { seed as firstSeed } from '../../../../scripts/seed.mjs';
import { createRunner } from '../index.js';

const session = 's';
const ANSWER = 'The real answer, whole.';

function random(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** Streams half an answer and dies, then half of another and fails, and then the whole of a third. */
function flakyModel() {
  const attempts = ['The first try', 'The real thing', ANSWER];
  const scripted = scriptedModel(() => ANSWER);
  return {
    ...scripted,
    async generate(request, options) {
      const text = attempts.shift();
      options.onDelta({ type: 'reasoning-delta', text: 'Hm.' });
      for (const word of text.split(/(?= )/)) {
        options.onDelta({ type: 'text-delta', text: word });
        await sleep(40);
      }
      if (attempts.length === 2) throw new AgentError('lease_lost', 'As if the process had died.');
      if (attempts.length === 1) throw new AgentError('server', 'Failed.', { retryable: true, retryAfterMs: 1 });
      return scripted.generate(request, { ...options, onDelta: undefined });
    },
  };
}

it.concurrent.each([0, 1, 2, 3, 4, 5].map((offset) => firstSeed + offset))(
  'shows text once through a crash, lost messages and reconnects (%i)',
  async (seed) => {
    const next = random(seed * 7919);
    const store = memoryStore();
    const channel = eventChannel(store);
    const events = { ...channel, publish: async (...args) => next() < 0.3 || channel.publish(...args) };
    const agent = createAgent({ model: flakyModel(), store });
    const [worker, client] = [0, 1].map(() => createRunner(agent, { events, onError() {} }));
    worker.work();
    await client.start('go', { session });
    let [shown, last, discards] = ['', undefined, 0];
    while (last?.type !== 'run-finished') {
      for await (last of (next() < 0.5 ? worker : client).subscribe(session, { after: last?.position })) {
        if (last.type === 'text-delta') shown += last.text;
        if (last.type === 'attempt-discarded')
          [shown, discards] = [shown.slice(0, shown.length - last.text.length), discards + 1];
        if (last.type === 'run-finished' || next() < 0.3) break;
      }
    }
    await worker.stop();
    expect(shown).toBe(ANSWER);
    expect(discards).toBeLessThanOrEqual(2);
  },
);

it('gives every entry if asked, and refuses a position that cannot be', async () => {
  const runner = createRunner(createAgent({ model: scriptedModel(['ok']) }), { onDemand: true });
  await runner.run('go', { session });
  const entries = [];
  for await (const { type, entry, index } of runner.subscribe(session, { entries: true })) {
    if (entry) entries[index] = entry;
    if (type === 'run-finished') break;
  }
  expect(entries).toEqual(await runner.store.read(session));
  for (const after of ['x', -1, 1.5, '1-2', {}]) expect(() => runner.subscribe(session, { after })).toThrow('`after`');
  await expect(runner.subscribe(session, { after: 99 }).next()).rejects.toThrow('past its end');
});

it('a subscriber that has rested through a quiet log still names the call that ends', async () => {
  const store = memoryStore();
  const stamp = (body) => ({ v: 2, at: 1, ...body });
  const call = { type: 'tool-call', id: 'c', name: 'pay', arguments: '{"n":1}' };
  const begun = [{ type: 'start' }, { type: 'reply', content: [call], finish: 'tool_calls' }, { type: 'start' }];
  await store.append(session, begun.map(stamp), { at: 0 });
  const events = createRunner(createAgent({ model: scriptedModel([]), store })).subscribe(session, { after: 3 });
  const [first, second] = [events.next(), events.next()];
  await new Promise(setImmediate);
  const result = { type: 'tool-result', callId: 'c', status: 'ok', content: [{ type: 'text', text: 'Paid.' }] };
  await store.append(session, [stamp(result)], { at: 3 });
  expect((await first).value).toMatchObject({ type: 'tool-finished', name: 'pay', args: { n: 1 } });
  await events.return();
  expect((await second).done).toBe(true);
});
