import { describe, expect, it } from 'vitest';
import { AgentError, createAgent, defineTool, drive, eventReader, textOf } from '../index.js';
import { scriptedModel } from '../testing/index.js';

const input = { type: 'object', properties: {} };
const echo = () => scriptedModel(({ messages }) => `Heard: ${textOf(messages.at(-1).content)}`);

async function work(agent, session = 's') {
  const handle = await agent.open({ session, due: true });
  try {
    await handle.begin();
    return await drive(handle);
  } finally {
    await handle.close();
  }
}

function waitingAgent(question, options = {}) {
  const wait = defineTool({
    name: 'wait',
    description: 'Waits.',
    input,
    execute: (_, { answers, ask }) => (answers.has('w') ? { got: answers.get('w') } : ask('w', question)),
  });
  const model = scriptedModel(({ messages }) => {
    const said = textOf(messages.at(-1).content);
    return /^go|Wait for it again/.test(said) ? { calls: [{ name: 'wait', args: {} }] } : said;
  });
  return createAgent({ model, tools: [wait], ...options });
}

describe('a queued run', () => {
  it('begins once for its key, in order, through wrapInput', async () => {
    const shout = { wrapInput: ({ content }, next) => next({ content: [textOf(content).toUpperCase()] }) };
    const agent = createAgent({ model: echo(), use: [shout] });
    for (const key of ['a', 'b', 'a']) await agent.enqueue('s', key, { key, owner: 'ann' });
    expect(await agent.session('s')).toMatchObject({ status: 'new', owner: 'ann', dueAt: expect.any(Number) });
    expect([(await work(agent)).text, (await work(agent)).text]).toEqual(['Heard: A', 'Heard: B']);
    await agent.enqueue('s', 'a', { key: 'a' });
    await expect(work(agent)).rejects.toMatchObject({ code: 'not_due' });
    await expect(agent.enqueue('s', 'hi', { owner: 'bob' })).rejects.toMatchObject({ code: 'wrong_owner' });
  });

  it.each(['wrapInput', 'context'])('is dropped when %s throws, and blocks no other', async (part) => {
    let calls = 0;
    const once = () => {
      if (calls++ === 0) throw new Error('Refused');
    };
    const wrapInput = (_, next) => once() ?? next();
    const agent = createAgent({
      model: echo(),
      ...(part === 'context' ? { context: once } : { use: [{ wrapInput }] }),
    });
    for (const key of ['a', 'b']) await agent.enqueue('s', key, { key });
    await expect(work(agent)).rejects.toThrow('Refused');
    await expect(agent.result('s', 'a')).rejects.toThrow('Refused');
    expect((await work(agent)).text).toBe('Heard: b');
  });

  it('can be cancelled alone or with the rest, also while its input passes middleware', async () => {
    const wrapInput = async (_, next) => (await agent.cancel('s')) && next();
    const agent = createAgent({ model: echo(), use: [{ wrapInput }] });
    for (const key of ['a', 'b', 'c']) await agent.enqueue('s', key, { key });
    await agent.cancel('s', { key: 'a' });
    expect((await agent.session('s')).queuedRuns.map(({ key }) => key)).toEqual(['b', 'c']);
    await expect(work(agent)).rejects.toMatchObject({ code: 'cancelled' });
    expect(await agent.session('s')).toMatchObject({ status: 'new', dueAt: undefined });
  });

  it('keeps input that middleware masks or refuses out of the store', async () => {
    const wrapInput = ({ content }, next) => {
      if (textOf(content).startsWith('bad')) throw new Error('Refused');
      return next({ content: [textOf(content).replace('hunter2', '***')] });
    };
    const agent = createAgent({ model: echo(), use: [{ wrapInput }] });
    for (const key of ['good', 'good', 'bad', 'late']) await agent.enqueue('s', `${key} hunter2`, { key });
    await expect(agent.enqueue('s', 'hunter2', { key: 'x', owner: '' })).rejects.toThrow('owner');
    expect((await work(agent)).text).toBe('Heard: good ***');
    await expect(work(agent)).rejects.toThrow('Refused');
    await agent.cancel('s');
    expect(await agent.store.list()).toEqual(['s']);
    expect(JSON.stringify(await agent.store.read('s'))).not.toContain('hunter2');
    // A key that was refused is free again, and one that was cancelled is not.
    for (const key of ['late', 'bad']) await agent.enqueue('s', `mended ${key}`, { key });
    expect((await work(agent)).text).toBe('Heard: mended bad');
  });

  it('is dropped when its input keeps ending the process', async () => {
    const wrapInput = () => {
      throw new AgentError('lease_lost', 'Died');
    };
    const agent = createAgent({ model: echo(), use: [{ wrapInput }] });
    await agent.enqueue('s', 'hi', { key: 'a' });
    for (let i = 0; i < 10; i++) await expect(work(agent)).rejects.toThrow('Died');
    await expect(work(agent)).rejects.toMatchObject({ code: 'crash_loop' });
    expect((await agent.session('s')).dueAt).toBeUndefined();
  });

  it('revives a failed run only when asked to', async () => {
    const agent = createAgent({ model: scriptedModel([new Error('Down'), 'Up']), retries: 0 });
    await agent.enqueue('s', 'hi', { key: 'a' });
    await expect(work(agent)).rejects.toThrow('Down');
    await expect(work(agent)).rejects.toMatchObject({ code: 'not_due' });
    await Promise.all([agent.enqueue('s', undefined), agent.enqueue('s', undefined)]);
    await work(agent);
    expect((await agent.result('s', 'a')).text).toBe('Up');
    expect((await agent.session('s')).dueAt).toBeUndefined();
  });

  it('is left to the agent that it names', async () => {
    const agent = createAgent({ model: echo(), name: 'mine' });
    await agent.enqueue('s', 'hi', { agent: 'other' });
    await expect(work(agent)).rejects.toMatchObject({ code: 'not_due' });
  });
});

describe('a named event', () => {
  it('is kept if it comes early, and answers one question', async () => {
    const agent = waitingAgent({ event: 'paid' });
    await agent.enqueue('s', 'go');
    for (const _ of [1, 2]) await agent.send('s', 'paid', { usd: 5 }, { key: 'hook-1' });
    expect((await work(agent)).text).toBe('{"got":{"event":"paid","data":{"usd":5}}}');
    expect((await agent.run('go', { session: 's' })).status).toBe('paused');
  });

  it('wakes the model after new input has ended the call that waited', async () => {
    const agent = waitingAgent({ event: 'paid', lasts: true }, { questionTimeoutMs: 1 });
    await agent.run('go', { session: 's' });
    await agent.run('Any news?', { session: 's' });
    expect(await agent.session('s')).toMatchObject({ status: 'completed', dueAt: undefined });
    await agent.send('s', 'paid', 7);
    expect((await work(agent)).text).toBe('{"got":{"event":"paid","data":7}}');
    expect((await agent.session('s')).dueAt).toBeUndefined();
  });

  it('wakes the model once, however often it has waited', async () => {
    const agent = waitingAgent({ event: 'paid', lasts: true });
    for (const said of ['go', 'go on']) await agent.run(said, { session: 's' });
    await agent.send('s', 'paid');
    await work(agent);
    expect((await agent.session('s')).queuedRuns).toEqual([]);
  });
});

it('keeps a timer through new input, and drops it on a cancel', async () => {
  const expiresAt = Date.now() + 3_600_000;
  const agent = waitingAgent({ expiresAt, lasts: true });
  for (const said of ['go', 'Any news?']) {
    await agent.run(said, { session: 's' });
    expect((await agent.session('s')).dueAt).toBe(expiresAt);
  }
  expect(await agent.cancel('s')).toBe(true);
  expect((await agent.session('s')).dueAt).toBeUndefined();
});

it('reads the same events from the log as the run sent', async () => {
  const agent = waitingAgent({ event: 'paid' });
  const live = [];
  const options = { session: 's', onEvent: (event) => live.push(event) };
  await agent.run('go', options);
  await agent.send('s', 'paid');
  await agent.run(undefined, options);
  const read = eventReader('s');
  const logged = (await agent.session('s')).entries.flatMap((entry, position) => read(entry, position) ?? []);
  const without = (events, types) =>
    events.filter(({ type }) => !types.includes(type)).map((event) => ({ ...event, session: 's' }));
  expect(without(logged, ['run-started', 'input'])).toEqual(without(live, ['text-delta']));
});
