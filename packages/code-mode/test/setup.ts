import { createAgent, defineTool, memoryStore, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { codeMode } from '../src/index.js';

export const tool = (name, execute, more = {}) =>
  defineTool({ name, description: `The tool ${name}.`, input: { type: 'object' }, execute, ...more });

export const script = (code) => ({ calls: [{ name: 'run_code', args: { code } }] });

/** A model that runs one script, and answers with its result. It keeps no state, so any agent can carry a run on. */
const echoModel = (code) =>
  scriptedModel(({ messages }) => (messages.at(-1).role === 'tool' ? textOf(messages.at(-1).content) : script(code)));

export function agentFor(code, { options, use = [], ...rest } = {}) {
  return createAgent({ model: echoModel(code), store: memoryStore(), use: [codeMode(options), ...use], ...rest });
}

/** What the model reads of a script. */
export async function run(code, setup) {
  return (await agentFor(code, setup).run('Go.')).text;
}
