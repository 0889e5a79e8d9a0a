import { budget, createAgent, defineTool, drive, memoryStore, sleep, subAgents } from '@x/agent-works';
import { scriptedModel } from '@x/agent-works/testing';
import { expect, test } from 'vitest';

const usage = { input: 1000, output: 1 };
const look = defineTool({ name: 'look', description: 'Look.', input: { type: 'object' }, execute: () => 'seen' });

const model = scriptedModel(async ({ instructions = '', messages }) => {
  const step = messages.filter(({ role }) => role === 'assistant').length;
  if (instructions.includes('child')) {
    await sleep(50);
    return step === 0 ? { usage, calls: [{ name: 'look' }] } : { usage, text: 'Seen.' };
  }
  const args = { name: `c${step}`, system_prompt: 'child', task: 'Look.' };
  if (step < 4) return { usage, calls: [{ name: 'spawn_agent', args }] };
  return step < 8 ? { usage, calls: [{ name: 'wait_agent' }] } : { usage, text: 'Done.' };
});

test('a budget counts what children spend while other workers drive their parent', async () => {
  const store = memoryStore();
  // A copy of the store shares nothing in process with the others, as in another worker.
  const worker = (caps) =>
    createAgent({ model, tools: [look], store: { ...store }, use: [budget({ ...caps, per: 'session' }), subAgents()] });
  const act = async (action) => {
    const handle = await worker({ tokens: 1e7 }).open({ session: 'job' });
    try {
      return await action(handle);
    } finally {
      await handle.close();
    }
  };
  await act((handle) => handle.begin('Go.'));
  await drive({ plan: () => act((handle) => handle.plan()), perform: (next) => act((handle) => handle.perform(next)) });

  const again = (caps) => worker(caps).run('Again.', { session: 'job' });
  await expect(again({ tokens: 1 })).rejects.toThrow(`it has spent ${17 * 1001} tokens`);
  const caller = scriptedModel([{ calls: [{ name: 'look' }] }]);
  const capped = createAgent({ model: caller, tools: [look], store, use: [budget({ toolCalls: 1, per: 'session' })] });
  await expect(capped.run('Look.', { session: 'job' })).rejects.toThrow('it has spent 12 tool calls');
});
