import { describe, expect, test } from 'vitest';
import { call, setUp, shownText, tool } from '../../test/kit.js';
import { AgentError, fallback, toolResult } from '../index.js';
import { scriptedModel } from '../testing/index.js';

const busy = (retryAfterMs = 1) => new AgentError('server', 'Busy.', { retryable: true, retryAfterMs });

describe('model faults', () => {
  test('a broken attempt is discarded and retried', async () => {
    const { run, events } = setUp([{ text: 'Half a', error: busy() }, 'Whole']);
    expect((await run('Go')).text).toBe('Whole');
    expect(shownText(events)).toBe('Whole');
  });

  test('three retries, then the error', async () => {
    const { run, model } = setUp(() => busy());
    await expect(run('Go')).rejects.toMatchObject({ code: 'server' });
    expect(model.requests).toHaveLength(4);
  });

  test('a delay over a minute is an error that carries it', async () => {
    const { run } = setUp([busy(90_000), 'Late']);
    await expect(run('Go')).rejects.toMatchObject({ retryAfterMs: 90_000, message: expect.stringContaining('90 s') });
  });

  test('a refusal is announced and not retried, and its calls do not run', async () => {
    const a = tool('a');
    const { run, ofType } = setUp([{ text: 'No.', ...call('a'), finish: 'refusal' }, 'Yes'], { tools: [a] });
    await expect(run('Go')).rejects.toMatchObject({ code: 'refusal' });
    expect(ofType('reply')).toMatchObject([{ finish: 'refusal', text: 'No.' }]);
    expect((await run('Other')).text).toBe('Yes');
    expect(a.runs).toEqual([]);
  });

  test('blank replies end in an error', async () => {
    await expect(setUp([' ', { reasoning: 'Hm' }], { retries: 1 }).run('Go')).rejects.toMatchObject({
      code: 'blank_reply',
    });
  });

  test('cut text is continued, also across a failure', async () => {
    const { run } = setUp([{ text: 'One ', finish: 'length' }, new AgentError('auth', 'No key.'), 'two', 'Three']);
    await expect(run('Go')).rejects.toMatchObject({ code: 'auth' });
    expect((await run()).text).toBe('One two');
    expect((await run('More')).text).toBe('Three');
  });

  test('cut text is no part of the answer to newer input', async () => {
    const { run } = setUp([{ text: 'One ', finish: 'length' }, new AgentError('auth', 'No key.'), 'Other']);
    await expect(run('Go')).rejects.toMatchObject({ code: 'auth' });
    expect((await run('Never mind')).text).toBe('Other');
  });

  test('text that is always cut ends in an error', async () => {
    await expect(setUp(() => ({ text: 'la ', finish: 'length' })).run('Go')).rejects.toMatchObject({
      code: 'truncated',
    });
  });

  test.each([
    ['length', '', 'token limit'],
    ['length', '{"x":"ab', 'token limit'],
    ['tool_calls', '{"x":"ab', 'not valid JSON'],
    ['tool_calls', '[1]', 'JSON object'],
    ['tool_calls', `{"x":${'['.repeat(50_000)}${']'.repeat(50_000)}}`, 'nest'],
  ])('finish %s with bad arguments (%#) runs only the whole call', async (finish, args, told) => {
    const a = tool('a');
    const reply = {
      calls: [
        { name: 'a', args: { n: 1 } },
        { name: 'a', args },
      ],
      finish,
    };
    const { run, sent, ofType } = setUp([reply, 'Done'], { tools: [a] });
    await run('Go');
    expect(a.runs).toEqual([{ n: 1 }]);
    expect(sent().at(-1)).toContain(told);
    expect(ofType('reply')[0].toolCalls).toHaveLength(1);
  });

  test('ids used in an earlier step, illegal names and lone surrogates are repaired', async () => {
    const a = tool('a');
    const same = (name, args) => ({ calls: [{ id: 'x', name, args }], text: 'half \ud83d' });
    const script = [same('a', '{"s":"\\ud83d \\\\ud83d \\ud83d\\ude00"}'), same('no such.tool', {}), 'Done'];
    const { run, sent } = setUp(script, { tools: [a] });
    await run('Go');
    expect(a.runs).toEqual([{ s: '\ufffd \\ud83d 😀' }]);
    expect(sent().at(-1)).toContain('no such.tool');
  });

  test('a call that was delivered twice runs once, and one with no name or a rounded id not at all', async () => {
    const a = tool('a');
    const twice = { id: 'x', name: 'a', args: '{"n":10000000000000000,"s":"1234567890123456789"}' };
    const { run, sent } = setUp(
      [{ calls: [twice, twice, {}, { name: 'a', args: '{"id":1234567890123456789}' }] }, 'Done'],
      { tools: [a] },
    );
    await run('Go');
    expect(a.runs).toHaveLength(1);
    expect(sent().slice(2)).toEqual([
      'a done',
      expect.stringContaining('no tool'),
      expect.stringContaining('as a string'),
    ]);
  });

  test('a reply that lost its calls is no answer', async () => {
    expect((await setUp([{ text: 'Let me look.', finish: 'tool_calls' }, 'Whole']).run('Go')).text).toBe('Whole');
  });

  test('steering does not split a cut reply', async () => {
    const cut = () => agent.steer('s', 'Also').then(() => ({ text: 'One ', finish: 'length' }));
    const { run, agent, sent } = setUp([cut, 'two', 'Three']);
    expect((await run('Go')).text).toBe('Three');
    expect(sent().slice(-2)).toEqual(['two', 'Also']);
  });

  test("a tool's image that the server refuses does not wedge the session", async () => {
    const tools = [
      tool('a', { execute: () => toolResult([{ type: 'image', mediaType: 'image/png', data: 'AA_\nA' }]) }),
    ];
    const picky = ({ messages }) =>
      JSON.stringify(messages).includes('AA/A') ? new AgentError('bad_request', 'Bad image.') : 'Fine';
    const { run } = setUp([call('a'), picky, picky], { tools });
    await expect(run('Go')).rejects.toMatchObject({ code: 'bad_request' });
    expect((await run('Again')).text).toBe('Fine');
  });

  test('fallback tries the next model, and reports all when all fail', async () => {
    const first = scriptedModel(() => new AgentError('quota', 'Spent.'), { id: 'a/1' });
    const second = scriptedModel([busy(), 'From the second', new Error('Broken.')], { id: 'b/2' });
    const { run, ofType } = setUp([], { model: fallback([first, second]) });
    expect((await run('Go')).text).toBe('From the second');
    expect(first.requests).toHaveLength(1);
    expect(ofType('reply')).toMatchObject([{ model: 'b/2' }]);
    await expect(run('Again')).rejects.toThrow(/a\/1: Spent.*b\/2: .*Broken/s);
  });

  test('a count far below what was sent is a warning, and does not steer the estimate', async () => {
    const { run, agent, ofType } = setUp([
      { text: 'A', usage: { input: 2000 } },
      { text: 'B', usage: { input: 12_000 } },
    ]);
    await run('word '.repeat(6400));
    expect(ofType('warning')).toMatchObject([{ code: 'prompt_truncated' }]);
    expect((await agent.session('s')).tokens).toBeCloseTo(8000, -2);
    await run('More');
    expect((await agent.session('s')).tokens).toBeCloseTo(12_000, -2);
  });

  test('a request that wrapRequest made smaller is not taken for one that the server cut', async () => {
    const tools = [tool('large', { description: 'word '.repeat(6400) })];
    const use = [{ wrapRequest: ({ request }, next) => next({ request: { ...request, tools: [] } }) }];
    const { run, agent, ofType } = setUp([{ text: 'A', usage: { input: 10 } }], { tools, use });
    await run('Go');
    expect(ofType('warning')).toEqual([]);
    expect((await agent.session('s')).tokens).toBeLessThan(100);
  });
});
