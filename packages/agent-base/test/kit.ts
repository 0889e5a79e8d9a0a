import { type AgentEvent, createAgent, defineTool, memoryStore, textOf } from '../src/index.js';
import { scriptedModel } from '../src/testing/index.js';

export const call = (name, args = {}) => ({ calls: [{ name, args }] });
export const calls = (...names) => ({ calls: names.map((name) => ({ name })) });

/** A tool that takes any object and keeps its arguments in `runs`. */
export function tool(name, rest = {}) {
  const runs = [];
  const execute = (args, context) => {
    runs.push(args);
    return rest.execute ? rest.execute(args, context) : `${name} done`;
  };
  return Object.assign(defineTool({ name, description: name, input: { type: 'object' }, ...rest, execute }), { runs });
}

/** An agent on a scripted model, whose `run` uses the session `s` and collects events. */
export function setUp(script, options = {}) {
  const model = scriptedModel(script);
  const agent = createAgent({ model, ...options });
  const events: AgentEvent[] = [];
  const run = (input?, more = {}) =>
    agent.run(input, { session: 's', onEvent: (event) => events.push(event), ...more });
  const sent = (index = -1) => model.requests.at(index).messages.map((message) => textOf(message.content));
  return { model, agent, events, run, sent, ofType: (type) => events.filter((event) => event.type === type) };
}

/** A view of `store` for a process that dies at the first append that `when` picks, before or after it lands. */
export function mortal(store = memoryStore(), when, lands = false) {
  let dead = false;
  return {
    ...store,
    async append(session, entries, options) {
      if (!dead && !when(entries)) return store.append(session, entries, options);
      const first = !dead;
      dead = true;
      if (first && lands) await store.append(session, entries, options);
      throw new Error('killed');
    },
  };
}

export const has = (type) => (entries) => entries.some((entry) => entry.type === type);

export function gate() {
  let open: (value?: unknown) => void;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

/** What a consumer shows: deltas, less those discarded. */
export function shownText(events) {
  let text = '';
  for (const event of events) {
    if (event.type === 'text-delta') text += event.text;
    if (event.type === 'attempt-discarded') text = text.slice(0, text.length - event.text.length);
  }
  return text;
}
