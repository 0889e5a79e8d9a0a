import type { Message } from '@x/agent-base';
import { expect, test } from 'vitest';
import { toPrompt } from './prompt.js';
import { toReplay } from './replay.js';

const options = { vendor: { signature: 's' } };
const image = { type: 'image', mediaType: 'image/png', data: 'aGk=' } as const;
const messages: Message[] = [
  { role: 'user', content: [{ type: 'file', mediaType: 'application/zip', data: 'UEsDBAAA' }] },
  {
    role: 'assistant',
    model: 'own',
    content: [
      { type: 'reasoning', text: 'Hm.', replay: toReplay({ options }) },
      { type: 'tool-call', id: 'functions.shot:0', name: 'shot', arguments: '{}', replay: toReplay({ options }) },
      { type: 'tool-call', id: 'b', name: 'shot', arguments: '{"n":1}' },
    ],
  },
  { role: 'tool', callId: 'functions.shot:0', name: 'shot', content: [image] },
  { role: 'tool', callId: 'b', name: 'shot', content: [{ type: 'text', text: 'No.' }], isError: true },
];

test('the model that wrote a reply gets it back whole, with all results before their media', () => {
  expect(toPrompt(messages, 'own')).toMatchObject([
    { role: 'user', content: [{ type: 'text', text: expect.stringContaining('left out') }] },
    {
      content: [
        { text: 'Hm.', providerOptions: options },
        { toolCallId: 'functions.shot:0', providerOptions: options },
        { input: { n: 1 } },
      ],
    },
    { role: 'tool', content: [{ output: { type: 'text' } }, { output: { type: 'error-text', value: 'No.' } }] },
    { role: 'user', content: [{ type: 'text' }, { type: 'file', data: { type: 'data', data: 'aGk=' } }] },
  ]);
});

test('another model gets no reasoning or metadata, and ids that it accepts', () => {
  const prompt = toPrompt(messages, 'other');
  expect(JSON.stringify(prompt)).not.toMatch(/Hm\.|signature|functions\./);
  const ids = [{ toolCallId: 'renamed_1_1' }, { toolCallId: 'b' }];
  expect(prompt.slice(1, 3)).toMatchObject([{ content: ids }, { content: ids }]);
});
