import { AgentError, defineTool, memoryStore, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { codeMode } from '@x/code-mode';
import { z } from 'zod';
import { startStudio } from '../src/index.js';

export const SCRIPT = `const order = await tools.find_order({ order: 'A-7' });
if (order.paid) await tools.refund({ order: 'A-7', cents: order.cents });
return 'Done.';`;

/** A shop's agent. Its model keeps no state, and acts on the first word of the user's message. */
export function shop(store = memoryStore()) {
  const refunds = [];
  const notes = [];
  const tools = [
    defineTool({
      name: 'find_order',
      description: 'Finds an order.',
      input: z.object({ order: z.string() }),
      annotations: { readOnly: true },
      execute: () => ({ paid: true, cents: 4200 }),
    }),
    defineTool({
      name: 'refund',
      description: 'Refunds an order.',
      input: z.object({ order: z.string(), cents: z.int(), password: z.string().optional() }),
      needsApproval: true,
      execute: (args) => `Refund ${refunds.push(args)} is made.`,
    }),
    defineTool({ name: 'note', description: 'Writes a note.', input: z.object({}), execute: () => notes.push('note') }),
    defineTool({
      name: 'ask',
      description: 'Asks the user.',
      input: z.object({}),
      execute: (_, { ask, answers }) => answers.get('colour') ?? ask('colour', { payload: 'Which colour?' }),
    }),
  ];
  const calls = {
    refund: ['refund', { order: 'A-7', cents: 4200 }],
    secret: ['refund', { order: 'A-7', cents: 4200, password: 'made-up-secret' }],
    script: ['run_code', { code: SCRIPT }],
    note: ['note', {}],
    delegate: ['spawn_agent', { name: 'clerk', preset: 'coder', task: 'Note it.' }],
    ask: ['ask', {}],
  };
  const model = scriptedModel(
    ({ messages }) => {
      const last = messages.at(-1);
      const text = textOf(last.content);
      const usage = { input: text.includes('costly') ? 100_000 : 1000, cachedInput: 0, output: 100 };
      const [name, args] = (last.role === 'user' && calls[/^\w*/.exec(text)[0].toLowerCase()]) || [];
      if (last.name === 'spawn_agent') return { calls: [{ name: 'wait_agent', args: {} }] };
      if (text.startsWith('Fail')) return new AgentError('quota', 'Your credit balance is too low.');
      return name ? { calls: [{ name, args }], usage } : { text: `Heard: **${text}**`, usage };
    },
    { id: 'anthropic/claude-haiku-4-5' },
  );
  const options = { name: 'shop', model, instructions: 'You run a shop.', tools, use: [codeMode()], store };
  return { options, store, model, refunds, notes };
}

/** A studio that is closed when the test ends, with a client for its routes. */
export async function openStudio({ onTestFinished }, options) {
  const studio = await startStudio(options);
  onTestFinished(studio.close);
  const { origin, searchParams } = new URL(studio.url);
  const headers = { authorization: `Bearer ${searchParams.get('token')}`, 'content-type': 'application/json' };
  const call = async (path, init?) => (await fetch(`${origin}/api/${path}`, { headers, ...init })).json();
  return {
    url: studio.url,
    get: (name, query = {}) => call(`${name}?${new URLSearchParams(query)}`),
    post: (name, body) => call(name, { method: 'POST', body: JSON.stringify(body) }),
  };
}
