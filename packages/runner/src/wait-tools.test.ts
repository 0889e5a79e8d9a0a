import { createAgent, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, it } from 'vitest';
import { waitTools } from './index.js';

function call(name, args, options?) {
  const model = scriptedModel([{ calls: [{ name, args }] }, ({ messages }) => textOf(messages.at(-1).content)]);
  return createAgent({ model, tools: waitTools(options) }).run('go', { session: 's' });
}

it('waits until the very time that is given', async () => {
  const { questions } = await call('wait', { until: '2099-01-31T09:00:00+01:00' }, { maxMs: 3e12 });
  expect(questions).toMatchObject([{ kind: 'wait', expiresAt: Date.UTC(2099, 0, 31, 8) }]);
});

it.each([
  ['wait', {}, 'either'],
  ['wait', { seconds: 1, until: '2099-01-01T00:00:00Z' }, 'either'],
  ['wait', { until: '2099-01-01T09:00:00' }, 'with an offset'],
  ['wait', { until: '2099-02-30T09:00:00Z' }, 'a real time'],
  ['wait', { until: '2001-01-01T00:00Z' }, 'has passed'],
  ['wait', { seconds: 1e300 }, 'at most'],
  ['wait_for_event', { name: 'paid', timeoutSeconds: 0 }, 'did not come in time'],
  ['wait_for_event', { name: 'payed' }, 'paid'],
])('tells the model what became of %s %j', async (name, args, said) => {
  expect((await call(name, args, { events: ['paid'] })).text).toContain(said);
});
