import { sleep, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { codeMode } from '@x/code-mode';
import { expect, test, vi } from 'vitest';
import { call, eventually, fleet, tool } from '../test/setup.js';

const session = 's';

function scripted(code, tools) {
  const reply = ({ messages }) => (messages.length > 1 ? textOf(messages.at(-1).content) : call('run_code', { code }));
  return fleet(() => ({ model: scriptedModel(reply), tools, use: [codeMode()] }));
}

test('a script goes on after each approval, on another worker each time', async () => {
  const pay = vi.fn(({ n }) => n);
  const code = `const chance = Math.random();
    const paid = await Promise.all([1, 2].map((n) => tools.pay({ n, chance })));
    return [...paid, await tools.pay({ n: 3, at: Date.now() })]`;
  const { agent, addWorker } = scripted(code, [tool('pay', pay, { needsApproval: true })]);
  let stop = await addWorker();
  let result = await agent.run('Go.', { session });
  while (result.status === 'paused') {
    await stop();
    stop = await addWorker();
    for (const { id } of result.approvals) await agent.answer(session, id, 'allow-once');
    result = await agent.join(session);
  }
  expect(result.text).toBe('[1,2,3]');
  expect(pay).toHaveBeenCalledTimes(3);
});

test('a script whose worker shuts down goes on at another, and repeats no call', async () => {
  const pay = vi.fn(({ n }) => sleep(20).then(() => n));
  const code = 'let sum = 0; for (let n = 1; n <= 200; n++) sum += await tools.pay({ n }); return sum';
  const { agent, addWorker } = scripted(code, [tool('pay', pay)]);
  const stop = await addWorker();
  const running = agent.run('Go.', { session });
  await eventually(() => expect(pay.mock.calls.length).toBeGreaterThan(3));
  await stop();
  expect(pay.mock.calls.length).toBeLessThan(200);
  await addWorker();
  expect((await running).text).toBe('20100');
  expect(pay).toHaveBeenCalledTimes(200);
});
