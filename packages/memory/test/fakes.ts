import { createAgent, FORMAT_VERSION, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';

export const call = (name, args) => ({ calls: [{ name, args }] });
export const texts = (found) => found.map(({ text }) => text);

/** Runs one turn with a script that ends by itself. Gives the requests, and the last tool's result. */
export async function turn(store, memory, { session, owner, input = 'Hello.', steps = [], use = [], ...options }) {
  const model = scriptedModel([...steps, 'Fine.']);
  const agent = createAgent({ model, store, use: [memory, ...use], ...options });
  const events = [];
  const result = await agent.run(input, { session, owner, onEvent: (event) => events.push(event) });
  const { requests } = model;
  const output = textOf(requests.at(-1).messages.findLast(({ role }) => role === 'tool')?.content ?? []);
  return { agent, result, events, requests, output, instructions: requests[0].instructions ?? '' };
}

/** Stores a conversation in which the user and the assistant take turns. */
export async function converse(store, session, owner, lines, at = Date.now()) {
  const said = lines.map((text, index) => ({
    ...(index % 2 === 0 ? { type: 'input', source: 'user' } : { type: 'reply', finish: 'stop' }),
    content: [{ type: 'text', text }],
  }));
  const bodies = [{ type: 'start', owner }, ...said, { type: 'stop', outcome: 'completed' }];
  const entries = bodies.map((body) => ({ v: FORMAT_VERSION, at, ...body }));
  await store.append(session, entries, { at: (await store.read(session)).length });
}

const SUBJECTS = [/dog|puppy|pet/i, /weather|storm/i, /train|travel|journey/i];

/** An embedder with a dimension for each of three subjects. `seen` has the documents that it was given. */
export function subjectEmbedder() {
  const seen = [];
  return {
    id: 'subjects',
    seen,
    async embed(given, { kind }) {
      if (kind === 'document') seen.push(...given);
      return given.map((text) => SUBJECTS.map((subject) => Number(subject.test(text))));
    },
  };
}
