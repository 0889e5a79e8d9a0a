import { createAgent, defineTool } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';

export const tool = (name, execute = () => 'ok', rest = {}) =>
  defineTool({ name, description: name, input: { type: 'object' }, execute, ...rest });

export const call = (name, args = {}) => ({ calls: [{ name, args }] });
export const filler = (characters) => 'lorem ipsum '.repeat(characters / 12);
export const isSummary = (request) => request.instructions.startsWith('You condense');

/** A script that calls `fetch` with 0, 1, 2 … and then answers. */
export function fetching(count) {
  let n = 0;
  return () => (n < count ? call('fetch', { n: n++ }) : 'Done.');
}

/** An agent on one session, whose model puts its steps to `step` and requests for a summary to `summary`. */
export function setUp({ step, summary = () => 'The story so far.', window, hideWindow, ...options }) {
  const script = (request) => (isSummary(request) ? summary(request) : step(request));
  const model = scriptedModel(script, { contextWindow: window });
  const agent = createAgent({
    model: hideWindow ? { ...model, contextWindow: undefined } : model,
    maxSteps: 3000,
    ...options,
  });
  const events = [];
  return {
    agent,
    events,
    requests: model.requests,
    run: (input) => agent.run(input, { session: 's', onEvent: (event) => events.push(event) }),
    steps: () => model.requests.filter((request) => !isSummary(request)),
    emitted: (name) => events.filter((event) => (event.name ?? event.code) === name).map((event) => event.data),
  };
}
