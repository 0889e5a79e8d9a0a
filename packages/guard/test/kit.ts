import { createAgent, defineTool } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';

export const tool = (name, execute = () => 'ok', rest = {}) =>
  defineTool({ name, description: name, input: { type: 'object' }, execute, ...rest });

/** A tool that makes one nested call of `inner` for each of its `inputs`, side by side. */
export const script = (inner, inputs) =>
  tool('script', (_, { callTool }) => Promise.all(inputs.map((args) => callTool(inner, args))).then(() => 'ran'), {
    annotations: { idempotent: true },
  });

export const call = (name, args = {}) => ({ calls: [{ name, args }] });

/** An agent on a script, and a way to run it on one session that keeps the events. */
export function setUp(script, use, options = {}) {
  const model = scriptedModel(script);
  const agent = createAgent({ model, tools: [tool('look')], use, ...options });
  const events = [];
  const run = (input) => agent.run(input, { session: 's', owner: 'ann', onEvent: (event) => events.push(event) });
  const nudges = () => events.filter((event) => event.name === 'guard-nudge').map((event) => event.data.strike);
  const warnings = () => events.filter((event) => event.type === 'warning').map((event) => event.code);
  return { model, agent, events, run, nudges, warnings };
}
