import { type Agent, createAgent, defineTool, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';

const clock = defineTool({
  name: 'clock',
  description: 'The current time in UTC.',
  input: { type: 'object' },
  annotations: { readOnly: true },
  execute: () => new Date().toISOString(),
});

const countWords = defineTool({
  name: 'count_words',
  description: 'The number of words in a text.',
  input: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
  annotations: { readOnly: true },
  execute: ({ text }) => text.match(/\S+/g)?.length ?? 0,
});

/** An agent whose model is a script and whose tools are real. */
export function tourAgent(message: string): Agent {
  const model = scriptedModel([
    { calls: [{ name: 'clock' }, { name: 'count_words', args: { text: message } }] },
    ({ messages }) => {
      const [time, words] = messages.slice(-2).map(({ content }) => textOf(content));
      return `[scripted model] The time is ${time}, and the number of words in your message is ${words}.`;
    },
  ]);
  return createAgent({ model, tools: [clock, countWords] });
}
