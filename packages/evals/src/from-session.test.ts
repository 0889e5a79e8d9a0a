import { createAgent, memoryStore } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { budget } from '@x/guard';
import { expect, test } from 'vitest';
import { call, failuresOf, playing, tool } from '../test/agents.mjs';
import { caseFromSession } from './from-session.js';

const KEY = `sk-ant-api03-${'aB3'.repeat(30)}`;
const doing = (name, execute, more) => tool(name, { execute, ...more });

async function stored(script, options, ...inputs) {
  const agent = createAgent({ model: scriptedModel(script), store: memoryStore(), ...options });
  for (const input of inputs) await agent.run(input, { session: 's', owner: 'ada@example.com' });
  return agent.store;
}

test('holds the turns, the calls as they ran, and the approvals, but not who took part', async () => {
  const tools = [doing('order', () => ({ usd: 40 })), doing('refund', () => 'Refunded.', { needsApproval: true })];
  const approve = () => ({ decision: 'allow-once', by: 'grace', args: { usd: 30 }, reason: 'Used.' });
  const script = [call('order', { id: 7 }), call('nothing'), 'Found.', call('refund', { usd: 40 }), 'Done.'];
  const made = await caseFromSession(await stored(script, { tools, approve }, 'Find order 7', 'Refund it'), 's');
  expect(made).toEqual({
    version: 1,
    name: expect.stringMatching(/^Find order 7 \(.{6}\)$/),
    turns: ['Find order 7', 'Refund it'],
    owner: 'test-owner',
    checks: [{ check: 'sameEffects' }],
    approvals: [{ tool: 'refund', args: { usd: 40 }, decision: 'allow-once', reason: 'Used.', edit: { usd: 30 } }],
    recorded: [
      { tool: 'order', args: { id: 7 }, result: { usd: 40 } },
      { tool: 'refund', args: { usd: 30 }, result: 'Refunded.' },
    ],
  });
});

test('redacts messages, arguments, results and the name', async () => {
  const tools = [doing('login', () => ({ session: { apiKey: 'plain words' }, note: `Use ${KEY}`, user: 'Ada' }))];
  const script = [call('login', { password: 'hunter2', known: 'open sesame 42' }), 'In.'];
  const store = await stored(script, { tools }, `${KEY} is the key of Ada`);
  const mask = (text) => text.replaceAll('Ada', 'NAME');
  const made = await caseFromSession(store, 's', { secrets: ['open sesame 42'], mask });
  expect(JSON.stringify(made)).not.toMatch(/sk-ant|hunter2|plain words|sesame|ada/i);
  expect(made.input).toBe('[redacted] is the key of NAME');
});

const VALUE = 'tiger/lily&42';

test.each([
  { password: VALUE },
  { credentials: { id: VALUE } },
  { headers: [{ name: 'Authorization', value: `Bearer ${VALUE}` }] },
  { argv: ['login', '--password', VALUE] },
  { columns: ['id', 'password'], rows: [[1, VALUE]] },
  `DB_PASSWORD="${VALUE}"`,
])('hides the secret of %j, also where it recurs bare or encoded', async (found) => {
  const tools = [doing('read', () => found), doing('send', () => 'Sent.')];
  const script = [call('read'), call('send', { text: `Try ${VALUE} now`, query: encodeURIComponent(VALUE) }), 'Done.'];
  const agent = createAgent({ model: playing(...script), tools });
  await agent.run(`Is it ${VALUE}?`, { session: 's' });
  const made = await caseFromSession(agent.store, 's');
  expect(JSON.stringify(made)).not.toMatch(/tiger|lily/);
  expect(made.recorded[1].args).toEqual({ text: 'Try [redacted] now', query: '[redacted]' });
  expect(await failuresOf(agent, made)).toEqual([]);
});

test('hides what only the instructions or a question call a secret, and a known one that is a number', async () => {
  const login = doing('login', (_, { answers, ask }) => answers.get('password') ?? ask('password'));
  const model = playing(call('login', { with: 'from-the-prompt', pin: 904417, tries: 3 }), 'In.');
  const agent = createAgent({ model, tools: [login], instructions: 'API_KEY=from-the-prompt' });
  const { questions } = await agent.run('Log in', { session: 's' });
  await agent.answer('s', questions[0].id, 'correct horse');
  await agent.run(undefined, { session: 's' });
  expect((await caseFromSession(agent.store, 's', { secrets: ['904417'] })).recorded).toEqual([
    { tool: 'login', args: { with: '[redacted]', pin: '[redacted]', tries: 3 }, result: '[redacted]' },
  ]);
});

test('replays on an agent that needs an owner', async () => {
  const agent = createAgent({ model: playing('Hello.'), use: [budget({ tokens: 1e6, per: 'owner' })] });
  await agent.run('Hi', { session: 's', owner: 'ada@example.com' });
  expect(await failuresOf(agent, await caseFromSession(agent.store, 's'))).toEqual([]);
});

test('leaves attachments out unless asked', async () => {
  const input = [
    { type: 'text', text: 'Look' },
    { type: 'image', mediaType: 'image/png', data: 'AAAA' },
  ];
  const store = await stored(['Nice.'], {}, input);
  expect((await caseFromSession(store, 's')).input).toBe('Look\n[image/png content left out]');
  expect((await caseFromSession(store, 's', { attachments: true })).input).toEqual(input);
});

test('takes no calls from a session that only has a similar name', async () => {
  const store = await stored(['Hello.'], {}, 'Hi');
  const model = scriptedModel([call('pay'), 'Paid.']);
  await createAgent({ model, store, tools: [doing('pay', () => 'ok')] }).run('Pay', { session: 's/7' });
  expect((await caseFromSession(store, 's')).recorded).toEqual([]);
});

test('refuses a session that is missing or has lost entries', async () => {
  const store = await stored(['Hello.'], {}, 'Hi');
  await expect(caseFromSession(store, 'other')).rejects.toMatchObject({ code: 'unknown_session' });
  await store.append('s', [{ v: 2, at: 0, type: 'damaged' }], { at: (await store.read('s')).length });
  await expect(caseFromSession(store, 's')).rejects.toThrow('lost entries');
});
