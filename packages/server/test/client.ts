import { HttpAgent } from '@ag-ui/client';
import { createAgent } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { createRunner } from '@x/runner';
import { onTestFinished } from 'vitest';
import { agentHandler } from '../src/index.js';

export const PATIENCE = { timeout: 60_000, interval: 5 };
const root = 'http://agent.test/agent';

/** A handler on a working runner. A request's user is in its header `user`, and is `ada` without one. */
export function serve(agentOptions = {}, options = {}, access = {}) {
  const agent = createAgent({ model: scriptedModel(() => 'Hello.'), ...agentOptions });
  const runner = createRunner(agent);
  runner.work();
  onTestFinished(runner.stop);
  const errors: unknown[] = [];
  const handler = agentHandler(runner, {
    authorize: (request, session) => ({ session, owner: request.headers.get('user') ?? 'ada', ...access }),
    onError: (error) => errors.push(error),
    ...options,
  });
  const fetch = (url, init) => handler(new Request(url, init));
  function call(route: string, body?: unknown, headers = {}) {
    const [method, path = ''] = route.split(' ');
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    return fetch(root + path, { method, body: text, headers: { 'content-type': 'application/json', ...headers } });
  }
  return {
    agent,
    runner,
    errors,
    call,
    json: async (route: string, body?: unknown, headers = {}) => (await call(route, body, headers)).json(),
    open: (threadId = 't', headers = {}) => new HttpAgent({ url: root, threadId, headers, fetch }),
  };
}

/** A `RunAgentInput` with one message. */
export const input = (content: unknown = 'Hi', more = {}) => ({
  threadId: 't',
  runId: 'r',
  messages: [{ id: 'm1', role: 'user', content }],
  ...more,
});

/** Sends a message, and gives the run's outcome or its error's code. */
export function say(client, content: unknown, parameters = {}) {
  client.addMessage({ id: crypto.randomUUID(), role: 'user', content });
  return outcomeOf(client, parameters);
}

export async function outcomeOf(client, parameters = {}) {
  let outcome: unknown;
  const hear = ({ event }) => {
    outcome = event.outcome?.type ?? event.code;
  };
  await client.runAgent(parameters, { onRunFinishedEvent: hear, onRunErrorEvent: hear });
  return outcome;
}

/** Gives each pending interrupt one answer. */
export const resolving = (client, payload: unknown) => ({
  resume: client.pendingInterrupts.map(({ id }) => ({ interruptId: id, status: 'resolved', payload })),
});

/** One line for each message. */
export function screen({ messages }) {
  return messages.map(({ role, content = '', toolCalls = [] }) =>
    [`${role}:`, content, ...toolCalls.map((call) => `${call.function.name}()`)].filter(Boolean).join(' '),
  );
}

/** The events of a stream's text, each with the id that is in force after it. */
export function eventsOf(text: string) {
  let id: string | undefined;
  return [...text.matchAll(/^(?:id: (.*)\n)?data: (.*)\n\n/gm)].map(([, own, data]) => {
    id = own ?? id;
    return { ...JSON.parse(data as string), id };
  });
}
