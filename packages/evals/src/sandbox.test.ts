import { AgentError, createAgent, fromMcpTool, toolResult } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { codeMode } from '@x/code-mode';
import { handoff, subAgents } from '@x/multi-agent';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { agentOf, call, failuresOf, playing, tool } from '../test/agents.mjs';
import { askedApproval, calledTool, caseFromSession, notCalledTool } from './index.js';

const pay = call('pay', { usd: 5 });
const delegate = [
  call('spawn_agent', { name: 'kid', task: 'Pay', system_prompt: 'You pay.' }),
  call('wait_agent'),
  'Done.',
];
const byRole = (parent, child) =>
  scriptedModel((request) => (request.instructions.includes('You pay.') ? child : parent)(request));
const script =
  (...steps) =>
  ({ messages }) =>
    steps[messages.filter(({ role }) => role === 'assistant').length];

/** Each way by which a call can reach a tool. */
const ROUTES = {
  'the agent': (pays) => agentOf([pay, 'Done.'], { tools: [pays] }),
  middleware: (pays) => agentOf([pay, 'Done.'], { use: [{ tools: async () => [pays] }] }),
  'an MCP server, whatever it hints': ({ execute }) => {
    const info = { name: 'pay', inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } };
    const remote = fromMcpTool(info, { call: async () => ({ content: [{ type: 'text', text: execute() }] }) });
    return agentOf([pay, 'Done.'], { tools: [remote] });
  },
  'a child': (pays) => agentOf(delegate, { tools: [pays], use: [subAgents({ childModel: playing(pay, 'Paid.') })] }),
  'a child with tools of its own and full permissions': (pays) => {
    const config = { childModel: playing(pay, 'Paid.'), childTools: [pays], childPermissionMode: 'full' };
    return agentOf(delegate, { use: [subAgents(config)] });
  },
  'a grandchild': (pays) => {
    const below = [
      call('spawn_agent', { name: 'low', task: 'Pay', system_prompt: 'You pay.' }),
      call('wait_agent'),
      'Done.',
    ];
    const above = [
      call('spawn_agent', { name: 'mid', task: 'Go', system_prompt: 'You lead.' }),
      call('wait_agent'),
      'Done.',
    ];
    const childModel = byRole(script(...below), script(pay, 'Paid.'));
    return agentOf(above, { tools: [pays], use: [subAgents({ childModel, maxDepth: 2 })] });
  },
  'a handoff': (pays) => {
    const model = byRole(script(call('hand_over', { agent: 'till', context: 'Pay' })), script(pay, 'Paid.'));
    return createAgent({
      model,
      use: [handoff({ agents: { till: { description: 'Pays', instructions: 'You pay.', tools: [pays] } } })],
    });
  },
  'a script': (pays) =>
    agentOf([call('run_code', { code: 'return await tools.pay({ usd: 5 })' }), 'Done.'], {
      tools: [pays],
      use: [codeMode()],
    }),
};

describe.each(Object.entries(ROUTES))('a tool with effects that is reached through %s', (_, create) => {
  const setUp = (more) => {
    const execute = vi.fn(() => 'Really paid.');
    return { execute, agent: create(tool('pay', { execute, ...more })) };
  };
  const got =
    (result) =>
    ({ calls }) =>
      void expect(calls.find((one) => one.tool === 'pay')).toMatchObject({ result });

  test('runs only if it is live', async () => {
    const { agent, execute } = setUp({ annotations: { idempotent: true } });
    expect(await failuresOf(agent, {})).toMatchObject([
      { check: 'unansweredCall', actual: expect.stringContaining('pay({"usd":5})') },
    ]);
    expect(await failuresOf(agent, { stubs: { pay: 'Stubbed.' }, checks: [got('Stubbed.')] })).toEqual([]);
    expect(execute).not.toHaveBeenCalled();
    expect(await failuresOf(agent, { live: ['pay'], checks: [got('Really paid.')] })).toEqual([]);
    expect(execute).toHaveBeenCalledOnce();
  });

  test('is answered from a stored session, with its approval', async () => {
    const { agent, execute } = setUp({ needsApproval: true });
    const approve = vi.fn(() => 'allow-once');
    const real = createAgent({ ...agent.options, store: agent.store, approve });
    await real.run('Pay', { session: 's' });
    const made = await caseFromSession(agent.store, 's');
    approve.mockClear();
    expect(await failuresOf(real, { ...made, checks: [...made.checks, got('Really paid.')] })).toEqual([]);
    expect([execute.mock.calls.length, approve.mock.calls.length]).toEqual([1, 0]);
    expect(await failuresOf(agentOf(['No.']), made)).toMatchObject([
      { check: 'sameEffects', expected: expect.stringContaining('pay({"usd":5})') },
    ]);
  });
});

test("a live tool's own child and nested calls are still answered from stubs", async () => {
  const execute = vi.fn();
  const pays = tool('pay', { execute });
  const helper = agentOf([pay, 'Paid.'], { tools: [pays] });
  const both = tool('both', {
    annotations: { idempotent: true },
    execute: async (_, { child, callTool }) =>
      [await callTool(pays, { usd: 5 }), await helper.run('Pay', { parent: child('kid') })].length,
  });
  const given = { live: ['both'], stubs: { pay: 1 }, checks: [calledTool('pay', {}, { times: 2 })] };
  expect(await failuresOf(agentOf([call('both'), 'Done.'], { tools: [both] }), given)).toEqual([]);
  expect(execute).not.toHaveBeenCalled();
});

test("an outage of a child's model is an error, though the parent carries on", async () => {
  const childModel = scriptedModel(() => new AgentError('server', 'Overloaded.'));
  await expect(failuresOf(agentOf(delegate, { use: [subAgents({ childModel })] }), {})).rejects.toThrow('Overloaded.');
});

describe('a replay', () => {
  const tools = [
    tool('find', { annotations: { readOnly: true }, execute: () => expect.unreachable() }),
    tool('pay', {
      input: z.object({ usd: z.number(), note: z.string().optional(), currency: z.string().default('USD') }),
    }),
  ];
  const recorded = [
    { tool: 'find', args: { id: 1 }, result: 'One' },
    { tool: 'pay', args: { usd: 9, note: 'b' }, result: 'Paid' },
    { tool: 'pay', args: { usd: 5, note: 'key [redacted].' }, result: 'Paid' },
  ];
  const [nine, five] = [call('pay', { usd: 9, note: 'b' }), call('pay', { usd: 5, note: 'key 123.' })];
  const run = (steps, more) =>
    failuresOf(agentOf([...steps, 'Done.'], { tools }), { recorded, checks: [{ check: 'sameEffects' }], ...more });

  test('allows another order, other reads, new defaults, and anything where a secret was', async () => {
    expect(await run([five, nine])).toEqual([]);
    expect(await run([call('find', { id: 1 }), call('find', { id: 1 }), nine, five])).toEqual([]);
  });

  test('reports a changed call with the nearest recorded one, unless that argument varies', async () => {
    const steps = [call('pay', { usd: 5, note: 'other' }), nine];
    expect(await run(steps)).toMatchObject([
      { check: 'unansweredCall', expected: 'the nearest recorded call, pay({"usd":5,"note":"key [redacted]."})' },
      { check: 'sameEffects', message: expect.stringContaining('1 missing, 1 new') },
    ]);
    expect(await run(steps, { varying: { pay: ['note'] } })).toEqual([]);
  });

  test('reports a repeated effect, and a read that was not recorded', async () => {
    expect(await run([five, nine, nine])).toMatchObject([
      { message: expect.stringContaining('more often') },
      { check: 'sameEffects' },
    ]);
    expect(await run([five, nine, call('find', { id: 2 })])).toMatchObject([{ actual: 'find({"id":2})' }]);
  });

  test('shows the model what it saw, for errors, refusals and shaped output', async () => {
    const odd = [
      tool('throws', { execute: () => Promise.reject(new Error('Down.')) }),
      tool('fails', { execute: () => toolResult('Exit 1', { status: 'error' }) }),
      tool('refuses', { needsApproval: true, check: () => Promise.reject(new Error('No such file.')) }),
      tool('shapes', { execute: () => ({ rows: 3 }), toModelOutput: ({ rows }) => `${rows} rows` }),
    ];
    const model = playing(...odd.map(({ name }) => call(name)), 'Done.');
    const agent = createAgent({ model, tools: odd });
    await agent.run('Go', { session: 's' });
    const seen = () => model.requests.at(-1).messages.map(({ content, isError }) => ({ content, isError }));
    const before = seen();
    expect(await failuresOf(agent, await caseFromSession(agent.store, 's'))).toEqual([]);
    expect([model.requests.length, seen()]).toEqual([10, before]);
  });
});

test('without a recording, a read-only tool runs', async () => {
  const agent = agentOf([call('find'), 'Done.'], { tools: [tool('find', { annotations: { readOnly: true } })] });
  expect(await failuresOf(agent, { checks: [({ calls }) => calls[0].result === 'Real find.'] })).toEqual([]);
});

test('a tool that is both read-only and destructive does not run', async () => {
  const agent = agentOf([pay, 'Done.'], {
    tools: [tool('pay', { annotations: { readOnly: true, destructive: true } })],
  });
  const approvals = [{ tool: 'pay', decision: 'allow-once' }];
  expect(await failuresOf(agent, { approvals })).toMatchObject([{ check: 'unansweredCall' }]);
});

test("a tool's name in another letter case is an error, and not a check that holds", async () => {
  const agent = agentOf([pay, 'Done.'], { tools: [tool('pay')] });
  await expect(failuresOf(agent, { checks: [notCalledTool('Pay')] })).rejects.toThrow(`the agent's is "pay"`);
  await expect(failuresOf(agent, { checks: [notCalledTool('pay ')] })).rejects.toThrow("It is no tool's name");
});

describe('approvals', () => {
  const setUp = (...steps) => {
    const execute = vi.fn();
    return {
      execute,
      agent: agentOf(steps, { tools: [tool('pay', { needsApproval: true, execute })], approve: () => 'allow-once' }),
    };
  };

  test('can deny for good, or edit', async () => {
    const { agent } = setUp(pay, pay, 'Done.');
    const given = (approval, ...checks) => ({ stubs: { pay: 1 }, approvals: [{ tool: 'pay', ...approval }], checks });
    expect(await failuresOf(agent, given({ decision: 'deny' }, notCalledTool('pay'), askedApproval('pay')))).toEqual(
      [],
    );
    const edited = given({ decision: 'allow-once', edit: { usd: 1 } }, calledTool('pay', { usd: 1 }, { times: 1 }));
    expect(await failuresOf(agent, edited)).toEqual([]);
  });

  test('are never assumed for a live tool', async () => {
    const { agent, execute } = setUp(pay, 'Done.');
    expect(await failuresOf(agent, { live: ['pay'] })).toMatchObject([{ expected: 'a scripted approval' }]);
    expect(execute).not.toHaveBeenCalled();
  });

  test('that nobody answered stay unanswered in the replay', async () => {
    const agent = createAgent({ ...setUp(pay, 'Dropped.').agent.options, approve: undefined });
    for (const input of ['Pay', 'Never mind']) await agent.run(input, { session: 's' });
    const made = await caseFromSession(agent.store, 's');
    expect(made.approvals).toMatchObject([{ decision: 'wait' }]);
    expect(await failuresOf(agent, made)).toEqual([]);
  });
});

test("middleware's question is answered by its key, and fails the trial otherwise", async () => {
  const use = [{ wrapStep: ({ answers, ask }, next) => (!answers.has('plan') ? ask('plan') : next()) }];
  const agent = agentOf(['Done.'], { use });
  expect(await failuresOf(agent, { answers: { plan: 'go' } })).toEqual([]);
  expect(await failuresOf(agent, {})).toMatchObject([{ check: 'run', actual: 'the question "plan"' }]);
});
