import { describe, expect, test, vi } from 'vitest';
import { callsOf, memoryStore, sleep } from '../src/index.js';
import { call, mortal, setUp, tool } from './kit.js';

const MARK = 'decided';
const DECISIONS = {
  note: (scope) => scope.note(MARK, 1),
  'kept note': (scope) => scope.note(MARK, 1, { keep: true }),
  nudge: (scope) => scope.nudge(MARK),
  edit: (scope) => scope.edit({ reason: 'test', rewrite: [{ id: 1, text: MARK }] }),
  stop: (scope) => scope.stop('policy', MARK),
  ask: (scope) => scope.ask(MARK),
};
const ENDINGS = ['success', 'throw', 'cancellation', 'crash'];

/** `at(scope)` decides and then meets the ending. It gives whether it asked, in which case the hook returns nothing. */
const before = (hook) => (at) => ({ use: { [hook]: async (scope, next) => ((await at(scope)) ? undefined : next()) } });
const after = (hook) => (at) => ({
  use: {
    async [hook](scope, next) {
      const result = await next();
      return (await at(scope)) ? undefined : result;
    },
  },
});
const listener = (hook) => (at) => ({ use: { [hook]: async (scope) => void (await at(scope)) } });

const IN_TRANSACTION = {
  'wrapInput, before next': before('wrapInput'),
  'wrapInput, after next': after('wrapInput'),
  instructions: listener('instructions'),
  'wrapStep, before next': before('wrapStep'),
  'wrapStep, after next': after('wrapStep'),
  'wrapTool, before next': before('wrapTool'),
  'wrapTool, after next': after('wrapTool'),
  'a tool': (at) => ({ tool: { execute: async (_, scope) => ((await at(scope)) ? undefined : 'ok') } }),
};
const OUTSIDE = {
  onStart: listener('onStart'),
  onAttach: listener('onAttach'),
  'wrapRequest, before next': before('wrapRequest'),
  'wrapRequest, after next': after('wrapRequest'),
  'onEvent, during a reply': (at) => ({ use: { onEvent: (event, scope) => event.type === 'reply' && at(scope) } }),
  'onEvent, after a call': (at) => ({
    use: { onEvent: (event, scope) => event.type === 'tool-finished' && at(scope) },
  }),
  approve: (at) => ({ tool: { needsApproval: true }, approve: (_, scope) => at(scope).then(() => 'allow-once') }),
};

const committing = async (scope, next) => {
  const result = await next();
  await scope.commit();
  return result;
};
const OUTER_COMMIT = { wrapInput: committing, wrapStep: committing, wrapTool: committing };

async function play(place, decision, ending, outer) {
  const real = memoryStore();
  const controller = new AbortController();
  let isDead = false;
  let atDecision;
  const at = async (scope) => {
    if (atDecision) return false;
    atDecision = { requests: model.requests.length, calls: work.runs.length };
    DECISIONS[decision](scope);
    isDead = ending === 'crash';
    if (ending === 'throw') throw new Error('The hook broke.');
    if (ending === 'cancellation') controller.abort();
    if (ending === 'cancellation') await sleep(1000, scope.signal);
    return decision === 'ask';
  };
  const site = place(at);
  const work = tool('work', site.tool);
  const script = ({ messages }) => (messages.some(({ content }) => callsOf(content).length) ? 'Done' : call('work'));
  const use = [...(outer ? [OUTER_COMMIT] : []), site.use ?? {}];
  const { run, model } = setUp(script, {
    tools: [work],
    use,
    approve: site.approve,
    store: mortal(real, () => isDead),
  });
  const end = await run('Go', { signal: controller.signal }).catch((error) => error);
  const entries = await real.read('s');
  const written = entries.filter(
    (entry) => !['stop', 'request'].includes(entry.type) && JSON.stringify(entry).includes(MARK),
  );
  return { end: end.code ?? end.status, written, atDecision, requests: model.requests, calls: work.runs.length };
}

describe.each(Object.entries({ ...IN_TRANSACTION, ...OUTSIDE }))('in %s', (name, place) => {
  const mayAsk = /^(wrapStep|wrapTool|a tool)/.test(name);
  const rows = Object.keys(DECISIONS)
    .filter((decision) => decision !== 'ask' || mayAsk)
    .flatMap((decision) => ENDINGS.map((ending) => [decision, ending]));

  test.each(rows)('%s, then %s', async (decision, ending) => {
    for (const outer of [false, true]) {
      const { end, written, atDecision, requests, calls } = await play(place, decision, ending, outer);
      // A tool that throws has a result of its own, so its transaction commits, less its questions.
      const toolThrew = name === 'a tool' && ending === 'throw';
      const succeeded = ending === 'success' || (toolThrew && decision !== 'ask');
      const survives = ending !== 'crash' && (decision === 'kept note' || name in OUTSIDE);
      expect(written).toHaveLength(succeeded || survives ? 1 : 0);

      const usual = { stop: 'policy', ask: toolThrew ? 'completed' : 'paused' }[decision] ?? 'completed';
      const expected = {
        success: usual,
        throw: toolThrew ? usual : 'unexpected',
        cancellation: 'cancelled',
        crash: 'store',
      }[ending];
      expect(decision === 'stop' && ending !== 'success' ? [expected, 'policy'] : [expected]).toContain(end);

      if (decision === 'stop') expect({ requests: requests.length, calls }).toEqual(atDecision);
      // The edit names the input, so it finds nothing if a commit writes it before that.
      const isEarly = outer && name.startsWith('wrapInput');
      if (succeeded && (decision === 'nudge' || (decision === 'edit' && !isEarly))) {
        // A request that `wrapRequest` already holds was built before the decision.
        const next = atDecision.requests + (name === 'wrapRequest, before next' ? 1 : 0);
        expect(JSON.stringify(requests[next].messages)).toContain(MARK);
      }
    }
  });
});

test.each(['onEnd', 'onDetach'])('a note from %s is written, and its failure is only a warning', async (hook) => {
  const failing = async (scope) => {
    scope.note(MARK, 1);
    throw new Error('The hook broke.');
  };
  const { run, agent, ofType } = setUp(['Done'], { use: [{ [hook]: failing }] });
  expect((await run('Go')).text).toBe('Done');
  await agent.idle();
  expect((await agent.session('s')).notes.get(MARK)).toBe(1);
  expect(ofType('warning')).toMatchObject([{ code: 'cleanup' }]);
});

test('once the lease is released, only kept notes are written', async () => {
  const onStart = vi.fn();
  const { run, agent } = setUp(['Done'], { use: [{ onStart }] });
  await run('Go');
  const [[late]] = onStart.mock.calls;
  for (const decision of ['note', 'nudge', 'edit', 'stop']) DECISIONS[decision](late);
  late.note('spent', 1, { keep: true });
  await late.commit();
  const { entries } = await agent.session('s');
  expect(entries.slice(-2)).toMatchObject([{ type: 'stop' }, { type: 'note', key: 'spent' }]);
});

test('a timeout drops what the tool had decided, and keeps what middleware decides about it', async () => {
  const execute = (_, { note }) => new Promise(() => note('cursor', 5));
  async function wrapTool({ note }, next) {
    const result = await next();
    note('saw', result.status);
    return result;
  }
  const { run, agent } = setUp([call('slow'), 'Done'], {
    tools: [tool('slow', { timeoutMs: 5, execute })],
    use: [{ wrapTool }],
  });
  await run('Go');
  expect([...(await agent.session('s')).notes]).toEqual([['saw', 'unknown']]);
});

test('input that a guard stopped the run for never reaches the model', async () => {
  const wrapInput = ({ stop, content }, next) =>
    content[0].text === 'Bad' ? (stop('policy', 'No.') ?? next()) : next();
  const { run, sent } = setUp(['Done'], { use: [{ wrapInput }] });
  await expect(run('Bad')).rejects.toMatchObject({ code: 'policy' });
  await run();
  await run('Good');
  expect(sent()).toEqual(['Good']);
});

test('a step with a call takes three appends', async () => {
  const appends = async (steps) => {
    const real = memoryStore();
    let count = 0;
    const store = { ...real, append: (...args) => ++count && real.append(...args) };
    const script = Array.from({ length: steps }, (_, n) => call('work', { n }));
    await setUp([...script, 'Done'], { tools: [tool('work')], store }).run('Go');
    return count;
  };
  expect((await appends(3)) - (await appends(2))).toBe(3);
});

test('an onEnd that never settles does not hold the lease past a cancellation', async () => {
  const controller = new AbortController();
  const stuck = setUp(['One'], { use: [{ onEnd: () => new Promise(() => controller.abort()) }] });
  const first = stuck.run('Go', { signal: controller.signal });
  expect((await setUp(['Two'], { store: stuck.agent.store }).run('More')).text).toBe('Two');
  expect((await first).text).toBe('One');
});
