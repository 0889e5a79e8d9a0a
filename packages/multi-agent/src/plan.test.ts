import { createAgent } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test } from 'vitest';
import { call, lastText } from '../test/cast.js';
import { planOf, planTools } from './index.js';

test('keeps and announces a checklist, and refuses two steps in progress', async () => {
  const plan = [
    { step: 'read', status: 'completed' },
    { step: 'write', status: 'in_progress' },
  ];
  const model = scriptedModel([
    call('update_plan', { plan }),
    call('update_plan', { plan: [plan[1], plan[1]] }),
    lastText,
  ]);
  const agent = createAgent({ model, tools: planTools() });
  const events = [];
  const { text } = await agent.run('go', {
    session: 's',
    onEvent: (event) => event.type === 'custom' && events.push(event),
  });
  expect(text).toContain('At most one step');
  expect(events).toMatchObject([{ name: 'plan', data: { plan } }]);
  expect(planOf(await agent.session('s'))).toEqual(plan);
});
