import { describe, expect, test } from 'vitest';
import { call, calls, has, mortal, setUp, shownText, tool } from '../../test/kit.js';
import { AgentError, callsOf, memoryStore, textOf, toolResult } from '../index.js';
import { scriptedModel } from '../testing/index.js';

const hasReasoning = (request) =>
  request.messages.some(({ content }) => content.some(({ type }) => type === 'reasoning'));

test('hooks nest with the first outermost', async () => {
  const order = [];
  const layer = (name) => {
    const wrap = (what) => async (_, next) => {
      order.push(`${name} ${what}`);
      return next();
    };
    const hooks = {
      wrapInput: wrap('input'),
      wrapStep: wrap('step'),
      wrapRequest: wrap('request'),
      wrapTool: wrap('tool'),
    };
    return {
      ...hooks,
      instructions: name,
      onStart: () => order.push(`${name} start`),
      onEnd: () => order.push(`${name} end`),
    };
  };
  const { run, model } = setUp([call('t'), 'Done'], {
    instructions: 'own',
    tools: [tool('t')],
    use: [layer('a'), layer('b')],
  });
  await run('Go');
  const phases = ['input', 'start', 'step', 'request', 'tool', 'step', 'request', 'end'];
  expect(order).toEqual(phases.flatMap((phase) => [`a ${phase}`, `b ${phase}`]));
  expect(model.requests[0].instructions).toBe('own\n\na\n\nb');
});

test('a note is committed with its step, or not at all', async () => {
  const store = memoryStore();
  const wrapStep = ({ note, session }, next) => {
    note('count', (session.notes.get('count') ?? 0) + 1);
    return next();
  };
  await expect(setUp(['Hi'], { use: [{ wrapStep }], store: mortal(store, has('reply')) }).run('Go')).rejects.toThrow();
  const { run, agent } = setUp(['Hi'], { use: [{ wrapStep }], store });
  await run();
  expect((await agent.session('s')).notes.get('count')).toBe(1);
});

test('a step can change its model and narrow its tools, and a tool that was not offered does not run', async () => {
  const [a, b, other] = [tool('a'), tool('b'), scriptedModel([calls('a', 'b'), 'Done'])];
  const use = [{ wrapStep: (_, next) => next({ model: other, tools: [a] }) }];
  await setUp([], { tools: [a, b], use }).run('Go');
  expect(other.requests[0].tools.map(({ name }) => name)).toEqual(['a']);
  expect([a.runs.length, b.runs.length]).toEqual([1, 0]);
});

test.each([
  ['asks again', (_, next) => next().then(() => next()), 'Second'],
  ['rewrites the reply', async (_, next) => ({ ...(await next()), content: [{ type: 'text', text: 'Mine' }] }), 'Mine'],
])('when middleware %s, the events add up to the answer', async (_, wrapStep, answer) => {
  const { run, events } = setUp(['First', 'Second'], { use: [{ wrapStep }] });
  expect((await run('Go')).text).toBe(answer);
  expect(shownText(events)).toBe(answer);
});

test.each(['wrapStep', 'wrapTool'])('a %s that forgets to return is named', async (hook) => {
  const use = [{ [hook]: async (_, next) => void (await next()) }];
  await expect(setUp([call('a')], { tools: [tool('a')], use }).run('Go')).rejects.toThrow(hook);
});

test('a stop leaves the calls of its step for a resume', async () => {
  const a = tool('a');
  const wrapStep = async ({ stop }, next) => {
    const reply = await next();
    if (callsOf(reply.content).length) stop('held', 'Held.');
    return reply;
  };
  const { run } = setUp([call('a'), 'Done'], { tools: [a], use: [{ wrapStep }] });
  await expect(run('Go')).rejects.toMatchObject({ code: 'held' });
  expect(a.runs).toEqual([]);
  expect((await run()).text).toBe('Done');
  expect(a.runs).toHaveLength(1);
});

test('a step can ask first', async () => {
  const wrapStep = ({ answers, ask }, next) => (answers.has('go') ? next() : ask('go', { kind: 'confirm' }));
  const { run, agent } = setUp(['Done'], { use: [{ wrapStep }] });
  await agent.answer('s', (await run('Go')).questions[0].id, true);
  expect((await run()).text).toBe('Done');
});

test('steering passes wrapInput, and steering that it refuses does not wedge the session', async () => {
  const wrapInput = ({ content }) => {
    if (textOf(content) === 'bad') throw new AgentError('blocked', 'Blocked.');
    return [{ type: 'text', text: textOf(content).toUpperCase() }];
  };
  const { run, agent, sent } = setUp(['Done'], { use: [{ wrapInput }] });
  await Promise.all([agent.steer('s', 'bad'), agent.steer('s', 'good')]);
  await expect(run('go')).rejects.toMatchObject({ code: 'blocked' });
  await run();
  expect(sent()).toEqual(['GO', 'GOOD']);
});

describe('the prefix', () => {
  const thinking = [{ reasoning: 'Hm', ...call('a') }, 'One', 'Two'];
  const second = (session) => session.run.position > 0;

  test.each([
    ['nothing', {}, true],
    ['the instructions', { instructions: ({ session }) => `Run ${second(session)}` }, false],
    ['the tools', { tools: ({ session }) => (second(session) ? [tool('b')] : []) }, false],
    ['an ephemeral message that has gone', { onStart: ({ session, show }) => second(session) || show('Psst') }, false],
    ['an edit', { onEnd: ({ session, edit }) => edit({ reason: 'test', hide: [session.messages.at(-1).id] }) }, false],
    ['an edit that hides nothing', { onEnd: ({ edit }) => edit({ reason: 'test', hide: [999] }) }, true],
  ])('changed by %s keeps reasoning: %#', async (_, middleware, kept) => {
    const { run, model } = setUp(thinking, { tools: [tool('a')], use: [middleware] });
    await run('Go');
    await run('Again');
    expect(model.requests.map(hasReasoning)).toEqual([false, true, kept]);
  });

  test('an ephemeral message keeps its place, and is never stored', async () => {
    const { run, sent, agent } = setUp(thinking, {
      tools: [tool('a')],
      use: [{ onStart: ({ show }) => show('Psst') }],
    });
    await run('Go');
    expect(sent()).toEqual(['Go', 'Psst', '', 'a done']);
    expect(JSON.stringify(await agent.store.read('s'))).not.toContain('Psst');
  });
});

describe('edits', () => {
  const editing = (make) => ({
    wrapStep(step, next) {
      if (step.session.run.steps === 2)
        step.edit({ reason: 'test', ...make(step.session.messages.map(({ id }) => id)) });
      return next();
    },
  });
  const tools = [tool('a'), tool('pin', { execute: () => toolResult('pinned', { pinned: true }) })];

  test.each([
    ['keep an exchange whole', (ids) => ({ hide: ids.slice(0, -1), summary: 'Sum' }), ['Su', '', 'pi', '', 'a ', 'a ']],
    ['spare pinned messages', (ids) => ({ hide: ids.slice(1) }), ['Go', '', 'pi']],
    ['can take all', () => ({ hide: 'all', summary: 'New' }), ['Ne']],
    ['never leave nothing', () => ({ hide: 'all' }), ['[E']],
    ['rewrite in place', (ids) => ({ rewrite: ids.map((id) => ({ id, text: 'X' })) }), ['X', '', 'pi', '', 'X', 'X']],
  ])('%s', async (_, make, expected) => {
    const { run, sent } = setUp([call('pin'), calls('a', 'a'), 'Done'], { tools, use: [editing(make)] });
    await run('Go');
    expect(sent().map((text) => text.slice(0, 2))).toEqual(expected);
  });

  test('that are malformed are refused, and not stored', async () => {
    const { run, agent } = setUp(['Hi'], { use: [{ onStart: ({ edit }) => edit({ reason: 'test', hide: 3 }) }] });
    await expect(run('Go')).rejects.toMatchObject({ code: 'config' });
    expect((await agent.session('s')).status).toBe('failed');
  });

  test('made in a call wait for its siblings', async () => {
    const reset = tool('reset', { execute: (_, { edit }) => edit({ reason: 'test', hide: 'all', summary: 'Fresh' }) });
    const slow = tool('slow', { execute: () => new Promise((resolve) => setTimeout(resolve, 5)) });
    const { run, sent } = setUp([calls('reset', 'slow'), 'Done'], { tools: [reset, slow] });
    await run('Go');
    expect(sent()).toEqual(['Fresh']);
  });
});
