import { createAgent, memoryStore } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect, test } from 'vitest';
import { allText, bench, call, lastText, together, toolNames } from '../test/cast.js';
import { activeAgent, handoff } from './index.js';

const session = 's';
const billing = { description: 'refunds', instructions: 'You do billing.' };
const toBilling = call('hand_over', { agent: 'billing', context: 'Refund order 7.' });

test.each([
  ['text', 'You do triage.'],
  ['a function', () => `You do triage. ${Math.random()}`],
])(
  'the receiver has its own prompt and tools and none of the history, when the first prompt is %s',
  async (_, instructions) => {
    const [read, write, deploy] = bench().tools;
    const first = scriptedModel([call('read'), toBilling]);
    const second = scriptedModel([call('write'), 'Refunded.']);
    const use = [
      { instructions: 'Be brief.' },
      handoff({ agents: { billing: { ...billing, model: second, tools: [read, write] } } }),
    ];
    const agent = createAgent({ model: first, instructions, tools: [read, deploy], use });
    const events = [];
    const result = await agent.run('My secret complaint', {
      session,
      onEvent: (event) => event.type === 'custom' && events.push(event.data),
    });

    expect(result.text).toBe('Refunded.');
    expect(toolNames(first.requests[0])).toEqual(['read', 'deploy', 'hand_over', 'load_agent']);
    const [request] = second.requests;
    expect(request.instructions).toBe('You do billing.\n\nBe brief.');
    expect(toolNames(request)).toEqual(['read', 'write', 'hand_over', 'load_agent']);
    expect(request.messages).toHaveLength(1);
    expect(allText(request)).toMatch(/^\[.*\]\nRefund order 7\.$/);
    expect(JSON.stringify((await agent.session(session)).entries)).toMatch(/My secret complaint.*read 1/);
    expect(events).toEqual([{ from: 'main', to: 'billing', context: 'Refund order 7.' }]);
  },
);

test("a restart resumes with the receiver, in the middle of the receiver's call", async () => {
  const { ran, tools } = bench();
  const store = memoryStore();
  const create = (model, agents = { billing: { ...billing, tools } }) =>
    createAgent({ model, store: { ...store }, instructions: 'You do triage.', use: [handoff({ agents })] });
  const { approvals } = await create(scriptedModel([toBilling, call('deploy')])).run('secret', { session });

  const model = scriptedModel(['Done.']);
  const agent = create(model);
  await agent.answer(session, approvals[0].id, 'allow-once');
  await agent.run(undefined, { session });
  expect(ran).toEqual(['root:deploy']);
  expect(model.requests[0].instructions).toBe('You do billing.');
  expect(allText(model.requests[0])).not.toContain('secret');
  expect(activeAgent(await agent.session(session))).toBe('billing');
  await expect(create(model, {}).run('more', { session })).rejects.toThrow('handed to "billing"');
});

test('load_agent passes nothing on, and the conversation can come back', async () => {
  const model = scriptedModel([
    call('load_agent', { agent: 'billing' }),
    call('hand_over', { agent: 'main', context: 'Back.' }),
    'Hello.',
  ]);
  await createAgent({ model, instructions: 'You do triage.', use: [handoff({ agents: { billing } })] }).run('secret');
  expect(model.requests.map((request) => request.instructions)).toEqual([
    'You do triage.',
    'You do billing.',
    'You do triage.',
  ]);
  expect(allText(model.requests[1])).not.toContain('secret');
});

test('calls that follow a handoff in its reply do not run', async () => {
  const { ran, tools } = bench();
  const model = scriptedModel([
    together(call('read'), toBilling, call('write'), call('load_agent', { agent: 'main' })),
    'end',
  ]);
  await createAgent({ model, tools, use: [handoff({ agents: { billing } })] }).run('go');
  expect(ran).toEqual(['root:read']);
  expect(model.requests[1].instructions).toBe('You do billing.');
});

test('handing over to oneself resets, at most 10 times for one input', async () => {
  const model = scriptedModel((request) =>
    lastText(request).includes('limit') ? 'Fine.' : call('hand_over', { agent: 'main', context: 'Go on.' }),
  );
  const agent = createAgent({ model, use: [handoff()] });
  for (const input of ['one', 'two']) {
    let switches = 0;
    const { text } = await agent.run(input, { session, onEvent: (event) => event.type === 'custom' && switches++ });
    expect([text, switches]).toEqual(['Fine.', 10]);
  }
  expect(model.requests[10].messages).toHaveLength(1);
});

test("a receiver's tool stands in for the first agent's of the same name", async () => {
  const search = (found) => ({ name: 'search', description: found, input: { type: 'object' }, execute: () => found });
  const billing = { description: 'bills', instructions: 'Billing.', tools: [search('invoices')] };
  const model = scriptedModel([call('hand_over', { agent: 'billing', context: 'Find it.' }), call('search'), lastText]);
  const agent = createAgent({ model, tools: [search('articles')], use: [handoff({ agents: { billing } })] });
  expect((await agent.run('go')).text).toBe('invoices');
});

test("each agent's model can be a function of the tenant", async () => {
  const models = {
    'acme front': scriptedModel([call('hand_over', { agent: 'billing', context: 'A refund.' }), 'Acme legal']),
    'acme billing': scriptedModel([call('hand_over', { agent: 'legal', context: 'A dispute.' })]),
    'zeta front': scriptedModel([call('load_agent', { agent: 'legal' }), 'Zeta legal']),
  };
  const agents = {
    billing: { ...billing, model: async ({ context }) => models[`${context.tenant} billing`] },
    legal: { description: 'disputes', instructions: 'You do law.' },
  };
  const agent = createAgent({ model: ({ context }) => models[`${context.tenant} front`], use: [handoff({ agents })] });
  const runs = ['acme', 'zeta'].map((tenant) => agent.run('Help', { session: tenant, context: { tenant } }));
  expect((await Promise.all(runs)).map(({ text }) => text)).toEqual(['Acme legal', 'Zeta legal']);
  expect(models['acme billing'].requests.map(({ instructions }) => instructions)).toEqual(['You do billing.']);
});
