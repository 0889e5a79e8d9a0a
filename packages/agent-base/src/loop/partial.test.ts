import { expect, test } from 'vitest';
import { createAgent } from '../agent.js';
import { textOf } from '../model/message.js';
import { scriptedModel } from '../testing/index.js';

/** An agent whose first reply streams `text` and is then cancelled. */
async function cancelled(text: string) {
  const later = scriptedModel(() => 'Whole.');
  let isFirst = true;
  const agent = createAgent({
    model: {
      id: 'test/model',
      generate(request, options) {
        if (!isFirst) return later.generate(request);
        isFirst = false;
        options?.onDelta?.({ type: 'text-delta', text });
        agent.cancel('s');
        return new Promise(() => {});
      },
    },
  });
  await expect(agent.run('Hi', { session: 's' })).rejects.toMatchObject({ code: 'cancelled' });
  return { agent, sent: () => later.requests.at(-1)?.messages.map(({ content }) => textOf(content)) };
}

test('the model sees a stopped reply, marked, and it is no answer', async () => {
  const { agent, sent } = await cancelled('Step one');
  expect(await agent.session('s')).toMatchObject({ status: 'cancelled', text: '' });
  expect(await agent.run('Go on', { session: 's' })).toMatchObject({ text: 'Whole.' });
  expect(sent()).toEqual(['Hi', 'Step one\n\n[This reply was stopped before it was finished.]', 'Go on']);
});

test('a resumed run asks for the whole reply, and the stopped one does not come back', async () => {
  const { agent, sent } = await cancelled('Step one');
  expect(await agent.run(undefined, { session: 's' })).toMatchObject({ text: 'Whole.' });
  expect(sent()).toEqual(['Hi']);
  await agent.run('More', { session: 's' });
  expect(sent()).toEqual(['Hi', 'Whole.', 'More']);
});

test('blank text is not kept', async () => {
  const { agent } = await cancelled('\n');
  expect((await agent.session('s')).messages).toHaveLength(1);
});
