import { createAgent, defineTool } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { subAgents } from '@x/multi-agent';
import { expect, test } from 'vitest';
import { call, delegating, echo, nesting, pay, scratchFile } from '../test/setup.js';
import { auditLog, toolHistory } from './index.js';

function recorders() {
  const [audit, history] = [auditLog({ file: scratchFile() }), toolHistory()];
  return { audit, history, use: [audit, history] };
}
const edit = { decision: 'allow-once', by: 'ann', reason: 'Too much.', args: { cents: 3 } };

test('the records show the arguments that inner middleware changed', async () => {
  const { audit, history, use } = recorders();
  const model = scriptedModel([call('echo', { text: 'asked' }), 'Done.']);
  const changer = { wrapTool: (_, next) => next({ args: { text: 'ran' } }) };
  await createAgent({ model, tools: [echo], use: [...use, changer] }).run('Go');
  expect(await history.recent()).toMatchObject([{ args: { text: 'ran' } }]);
  expect(await audit.query({ type: 'result' })).toMatchObject([{ args: { text: 'ran' } }]);
});

test('a nested call has its parent, and says who allowed it with which arguments', async () => {
  const { audit, history, use } = recorders();
  const model = scriptedModel([call('script'), 'Done.']);
  await createAgent({ model, tools: [nesting(pay, { cents: 5 })], use, approve: () => edit }).run('Go');
  const [paid, script] = await history.recent();
  expect(paid).toMatchObject({ tool: 'pay', parentCall: script.callId, args: { cents: 3 }, answer: edit });
  expect(await audit.query({ tool: 'pay' })).toMatchObject([
    { type: 'call', parentCall: script.callId, args: { cents: 5 } },
    { type: 'approval', args: { cents: 5 } },
    { type: 'decision', parentCall: script.callId, edited: true, ...edit },
    { type: 'result', parentCall: script.callId, args: { cents: 3 }, answer: edit, status: 'ok' },
  ]);
});

test('a call that a grant covers names who gave the grant', async () => {
  const { audit, use } = recorders();
  const model = scriptedModel([call('pay', { cents: 1 }), call('pay', { cents: 2 }), 'Done.']);
  await createAgent({ model, tools: [pay], use, approve: () => ({ decision: 'allow-always', by: 'ann' }) }).run('Go');
  expect((await audit.query({ type: 'result' })).map(({ answer }) => answer.by)).toEqual(['ann', 'ann']);
});

test('the answer to a question is no decision, and a decision is recorded once', async () => {
  const { audit, use } = recorders();
  const asks = defineTool({ ...pay, execute: (_, { answers, ask }) => answers.get('word') ?? ask('word') });
  const model = scriptedModel([call('pay', { cents: 1 }), 'Done.']);
  const agent = createAgent({ model, tools: [asks], use, approve: () => 'allow-once' });
  const { session, questions } = await agent.run('Go');
  await agent.answer(session, questions[0].id, 'deny');
  await agent.run(undefined, { session });
  expect(await audit.query({ type: 'decision' })).toMatchObject([{ decision: 'allow-once' }]);
});

test.each([false, true])("a child's call is recorded once (sharing the middleware: %s)", async (shares) => {
  const { audit, history, use } = recorders();
  const { model, childModel } = delegating([call('pay', { cents: 5 }), 'Paid.']);
  const team = subAgents({ childModel, childUse: shares ? use : [] });
  await createAgent({ model, tools: [pay], use: [...use, team], approve: () => edit }).run('Go', { session: 's' });
  const about = { session: 's', path: 'root/scout' };
  expect(await history.recent({ tool: 'pay' })).toMatchObject([{ ...about, args: { cents: 3 }, answer: edit }]);
  expect(await audit.query({ tool: 'pay' })).toMatchObject(
    ['call', 'approval', 'decision', 'result'].map((type) => ({ type, ...about })),
  );
  expect(await audit.query({ type: 'decision' })).toMatchObject([edit]);
});
