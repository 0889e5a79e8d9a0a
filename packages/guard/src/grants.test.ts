import { createAgent, defineTool, toolResult } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test } from 'vitest';
import { grants } from './grants.js';

function setup(use = []) {
  const granted = grants({ needs: ({ args }) => args.kinds?.map((id) => ({ id, label: id })) });
  const execute = ({ status }) => toolResult('Ran.', { status });
  const tools = [defineTool({ name: 'act', description: '', input: { type: 'object' }, needsApproval: true, execute })];
  const script = [];
  const agent = createAgent({ model: scriptedModel(() => script.shift() ?? 'Done.'), tools, use: [...use, granted] });
  async function asks(args, session = 'a') {
    script.push({ calls: [{ name: 'act', args }] });
    return (await agent.run('Go', { session })).approvals?.[0];
  }
  return { granted, asks };
}

test('a call runs once all that it needs is granted, until that is revoked', async () => {
  const { granted, asks } = setup();
  await granted.add({ id: 'x', label: 'x', session: 'a' });
  expect(await asks({ kinds: ['x'] })).toBeUndefined();
  expect(await granted.missing('a', await asks({ kinds: ['x', 'y'] }))).toEqual([{ id: 'y', label: 'y' }]);
  expect(await asks({ kinds: ['x'] }, 'b')).toBeDefined();
  await granted.add({ id: 'y', label: 'y' });
  expect(await asks({ kinds: ['y'] }, 'b')).toBeUndefined();
  await granted.remove({ id: 'y', label: 'y' });
  expect(await asks({ kinds: ['y'] }, 'b')).toBeDefined();
  expect(await granted.missing('a', await asks({}))).toBeUndefined();
});

test('no grant covers a repeat of a call whose outcome is unknown', async () => {
  const { granted, asks } = setup();
  await granted.add({ id: 'x', label: 'x' });
  expect(await asks({ kinds: ['x'], status: 'unknown' })).toBeUndefined();
  const approval = await asks({ kinds: ['x'], status: 'unknown' });
  expect(approval.repeats).toBeDefined();
  expect(await granted.missing('a', approval)).toBeUndefined();
});

test('a call that needs nothing still asks when other middleware says so', async () => {
  expect(await setup().asks({ kinds: [] })).toBeUndefined();
  expect(await setup([{ wrapTool: (_, next) => next({ approval: 'ask' }) }]).asks({ kinds: [] })).toBeDefined();
});
