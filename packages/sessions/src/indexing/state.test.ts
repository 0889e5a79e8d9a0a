import type { Entry, EntryBody } from '@x/agent-base';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seed } from '../../../../scripts/seed.mjs';
import { sessionOf } from '../logs.js';
import { advance, emptyState, updatesIndex } from './state.js';
import { summaryOf } from './summary.js';

const maybe = <T>(...values: T[]) => fc.constantFrom<T | undefined>(undefined, ...values);
const of = (type: string, fields = {}) => fc.record({ type: fc.constant(type), ...fields }) as fc.Arbitrary<EntryBody>;
const callId = fc.constantFrom('2', '1', '__proto__', 'nested');
const id = fc.constantFrom('p', 'q');
const key = fc.constantFrom('a', 'b');
const content = fc.constant([{ type: 'text', text: 'Hi' }]);
const call = (id: string) => ({ type: 'tool-call', id, name: 'pay', arguments: '{}' });
const names = { owner: maybe('ann', 'bob'), agent: maybe('x', 'y') };
const question = fc.record({
  id,
  key: id,
  kind: fc.constantFrom('approval', 'question'),
  payload: fc.constant({ tool: 'pay', args: {} }),
  callId: fc.option(callId, { nil: undefined }),
  expiresAt: maybe(5, 9e12),
  event: maybe('a'),
  lasts: maybe(true),
});
const paused = fc.constant<EntryBody>({ type: 'stop', outcome: 'paused' });
const reply = of('reply', {
  content: fc.constant(['2', '1', '__proto__'].map(call)),
  serial: fc.subarray(['2', '1', '__proto__']),
});

/** What a driver writes, which it does only between a `start` or `resume` and a `stop`. */
const step = fc.oneof(
  { weight: 4, arbitrary: of('question', { question }) },
  reply,
  of('call', { call: fc.constant(call('nested')), parentCall: fc.constant('2') }),
  of('tool-result', { callId, status: fc.constant('ok'), content }),
  of('input', { source: fc.constant('user'), content, queued: fc.nat(12) }),
);
const outside = fc.oneof(
  {
    weight: 3,
    arbitrary: of('answer', { id, answer: fc.constant('deny'), event: fc.option(fc.nat(12), { nil: undefined }) }),
  },
  of('queued', { when: fc.constant('end'), content }),
  of('queued-run', { key, content: maybe([]), wait: fc.option(question, { nil: undefined }), ...names }),
  of('dropped', { key }),
  of('event', { name: key, data: fc.constant(1) }),
);
const run = fc.tuple(
  fc.oneof(of('start', { key, ...names }), of('resume')),
  reply,
  fc.array(step, { maxLength: 5 }),
  fc.oneof(
    { weight: 3, arbitrary: paused },
    of('stop', { outcome: fc.constantFrom('completed', 'failed', 'cancelled') }),
  ),
  fc.array(outside, { maxLength: 3 }),
);

/** Gives each question an id of its own, and each answer that of one of the last two. */
function withQuestionIds(bodies: EntryBody[]): EntryBody[] {
  let count = 0;
  return bodies.map((body) => {
    if (body.type === 'question') return { ...body, question: { ...body.question, id: `${++count}` } };
    return body.type === 'answer' ? { ...body, id: `${body.id === 'p' ? count : count - 1}` } : body;
  });
}

test('a state that is saved and read back at each entry agrees with the kernel', async () => {
  const property = fc.asyncProperty(fc.array(run, { minLength: 1, maxLength: 3 }), async (runs) => {
    // The kernel gives each call an id of its own.
    const bodies = runs
      .flat(2)
      .filter((body, n, all) => body.type !== 'call' || n === all.findIndex(({ type }) => type === 'call'));
    const entries = withQuestionIds(bodies).map((body, at) => ({ v: 2, at: 100 + at, ...body }) as Entry);
    let state = emptyState('s');
    for (const [at, entry] of entries.entries()) {
      const before = summaryOf(state);
      state = JSON.parse(JSON.stringify(advance(state, [entry])));
      const { owner, agent, dueAt, approvals } = await sessionOf('s', entries.slice(0, at + 1));
      const { approvals: listed, ...summary } = summaryOf(state);
      expect([summary.owner, summary.agent, summary.dueAt]).toEqual([owner, agent, dueAt]);
      expect(listed.map(({ id }) => id)).toEqual(approvals.map(({ id }) => id));
      if (!updatesIndex([entry], at)) expect([summary.status, dueAt]).toEqual([before.status, before.dueAt]);
    }
    expect(advance(emptyState('s'), entries)).toEqual(state);
  });
  await fc.assert(property, { seed, numRuns: 400 });
});
