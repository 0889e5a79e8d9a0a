import { describe, expect, test } from 'vitest';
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
