import { describe, expect, test } from 'vitest';
import { IMAGE } from '../../test/providers/messages.js';
import { picky } from '../../test/providers/picky.js';
import { http, serve, sse } from '../../test/providers/server.js';
import { KEY, WIRES } from '../../test/providers/wires.js';
import { createAgent, defineTool } from '../index.js';
import { resolveModel } from '../providers/index.js';

const FILTERED = http(400, { error: { code: 'content_filter', message: 'The prompt was filtered.' } });

describe.each(Object.values(WIRES))('$model', ({ model, say, call }) => {
  describe.each([
    ['content_filter', FILTERED],
    ['refusal', sse(say('No.', 'refusal'))],
  ])('after a %s', (code, blocked) => {
    async function agentOf(...replies) {
      const { baseURL, requests } = await serve(...replies, blocked, sse(say('Fine.')));
      const weather = defineTool({ name: 'weather', description: 'Weather.', input: {}, execute: () => 'FLAGGED' });
      return {
        agent: createAgent({ model: resolveModel(model, { baseURL, apiKey: KEY }), tools: [weather] }),
        requests,
      };
    }

    test('the next message goes without the blocked one', async () => {
      const { agent, requests } = await agentOf(sse(say('Hello.')));
      await agent.run('Earlier words', { session: 's' });
      await expect(agent.run('FLAGGED', { session: 's' })).rejects.toMatchObject({ code });
      expect((await agent.run('Sorry', { session: 's' })).text).toBe('Fine.');
      expect(requests[2]?.raw).toMatch(/^(?!.*FLAGGED).*Earlier words.*was left out.*Sorry/);
      expect(JSON.stringify(await agent.store.read('s'))).toContain('FLAGGED');
    });

    test('a blocked result is left out, and the model still knows that the call ran', async () => {
      const { agent, requests } = await agentOf(sse(call('{}')));
      await expect(agent.run('Weather?', { session: 's' })).rejects.toMatchObject({ code });
      expect((await agent.run('Go on', { session: 's' })).text).toBe('Fine.');
      expect(requests[2]?.raw).toMatch(/^(?!.*FLAGGED).*Weather\?.*This call succeeded.*Go on/);
    });
  });
});

describe.each(Object.values(WIRES))('$model, when a request fails as the last run did', ({ model, say, call }) => {
  const session = { session: 's' };

  test.each([
    [400, 'FLAGGED', 'FLAGGED'],
    [403, 'FLAGGED', 'FLAGGED'],
    [500, ['See', IMAGE], IMAGE.data],
  ])('leaves out for good what a %i refuses in unknown words', async (status, input, refused) => {
    const server = await picky(model, ({ raw }) => raw.includes(refused) && 'No.', { status });
    const agent = createAgent({ model: server.model, retries: 0 });
    await expect(agent.run(input, session)).rejects.toMatchObject({ status });
    const warnings: string[] = [];
    const onEvent = (event) => event.type === 'warning' && warnings.push(event.code);
    expect((await agent.run('Sorry', { ...session, onEvent })).text).toBe('ok');
    expect(warnings).toEqual(['input_left_out']);
    await agent.run('Thanks', session);
    expect(server.requests).toHaveLength(4);
    expect(server.requests[3]?.raw).toMatch(/was left out.*Sorry.*Thanks/);
  });

  test.each([400, 403, 500])('keeps every message through a %i that has another cause', async (status) => {
    let isBroken = true;
    const server = await picky(model, () => isBroken && 'No.', { status });
    const agent = createAgent({ model: server.model, retries: 0 });
    for (const input of ['One', 'Two']) await expect(agent.run(input, session)).rejects.toMatchObject({ status });
    isBroken = false;
    await agent.run('Three', session);
    expect(server.requests.at(-1)?.raw).toMatch(/One.*Two.*Three/);
  });

  test("leaves out the model's own reply that a filter blocks, and says that its call ran", async () => {
    const { baseURL, requests } = await serve(sse(call('{"city":"FLAGGED"}')), FILTERED, FILTERED, sse(say('Fine.')));
    const weather = defineTool({ name: 'weather', description: 'Weather.', input: {}, execute: () => 'sunny' });
    const agent = createAgent({ model: resolveModel(model, { baseURL, apiKey: KEY }), tools: [weather] });
    await expect(agent.run('Weather?', session)).rejects.toMatchObject({ code: 'content_filter' });
    expect((await agent.run('Go on', session)).text).toBe('Fine.');
    expect(requests[3]?.raw).toMatch(/^(?!.*FLAGGED).*Weather\?.*Its call to weather succeeded.*Go on/);
    expect(JSON.stringify((await agent.session('s')).messages)).not.toContain('FLAGGED');
  });
});
