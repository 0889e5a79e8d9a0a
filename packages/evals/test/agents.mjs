import { createAgent, defineTool } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { evaluate } from '../src/index.js';

export const call = (name, args = {}) => ({ calls: [{ name, args }] });

export const tool = (name, more) =>
  defineTool({ name, description: name, input: { type: 'object' }, execute: () => `Real ${name}.`, ...more });

/** A model that plays its script from the start in each conversation. */
export const playing = (...script) =>
  scriptedModel(({ messages }) => script[messages.filter(({ role }) => role === 'assistant').length]);

export const agentOf = (script, options) => createAgent({ model: playing(...script), ...options });

/** The failures of one trial. It throws if the trial ends in an error. */
export async function failuresOf(agent, given) {
  const base = given.turns ? {} : { input: 'Go' };
  const { agents } = await evaluate({ agents: { agent }, cases: [{ name: 'case', checks: [], ...base, ...given }] });
  const { problem } = agents.agent.cases[0];
  if (problem?.error) throw new Error(problem.error.message);
  return problem?.failures ?? [];
}
