import { AgentError, createAgent, defineTool, type Middleware, memoryStore } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { compaction, pruning, toolSearch } from '@x/context';
import { handoff, subAgents } from '@x/multi-agent';

const call = (name: string, args: object = {}) => ({ calls: [{ name, args }] });
const usage = (input: number, cachedInput: number, output: number) => ({ usage: { input, cachedInput, output } });

/** A session `build` with a child, a retry, the child's approval and a compaction. `wait` paces it. */
export async function teamSession(wait: (ms: number) => unknown = () => {}) {
  const tool = (name: string, output: string, ms: number, needsApproval = false) =>
    defineTool({
      name,
      description: name,
      input: { type: 'object' },
      needsApproval,
      execute: async () => {
        await wait(ms);
        return output;
      },
    });
  const paced = (id: string, script: object[]) =>
    scriptedModel(
      async () => {
        await wait(300 + 90 * script.length);
        return script.shift() ?? 'The script has ended.';
      },
      { id },
    );
  const model = paced('anthropic/claude-sonnet-4-5', [
    { ...call('read_file', { path: 'turbo.json' }), ...usage(3000, 0, 50) },
    new AgentError('server', 'Overloaded.', { retryable: true, retryAfterMs: 1 }),
    {
      ...call('spawn_agent', { name: 'scout', preset: 'coder', task: 'Time each package.', fork_history: 'all' }),
      ...usage(4000, 3000, 100),
    },
    { ...call('wait_agent'), ...usage(4200, 4000, 30) },
    { text: 'The docs package has no outputs, so it is never cached.', ...usage(1800, 1000, 120) },
  ]);
  const childModel = paced('anthropic/claude-haiku-4-5', [
    { ...call('execute_command', { command: 'turbo build --summarize' }), ...usage(2000, 0, 60) },
    { text: 'docs takes 41 s on every run.', ...usage(5000, 2000, 40) },
  ]);
  const compact: Middleware = {
    wrapStep({ session, edit }, next) {
      const hide = session.messages.slice(1, 5).map(({ id }) => id);
      if (session.run.steps === 3) edit({ reason: 'compaction', hide, summary: 'Read turbo.json, and sent a scout.' });
      return next();
    },
  };
  const tools = [
    tool('read_file', '{ "tasks": { "build": {} } }', 40),
    tool('execute_command', 'docs 41 s', 900, true),
  ];
  const store = memoryStore();
  const agent = createAgent({
    model,
    store,
    tools,
    use: [compact, subAgents({ childModel })],
    approve: () => 'allow-once',
  });
  await agent.run('Why is the build slow?', { session: 'build' });
  return store;
}

/** A session `long` in which each step reads 2 KB. */
export async function longSession(steps: number) {
  let step = 0;
  const model = {
    id: 'anthropic/claude-haiku-4-5',
    async generate() {
      const read = { type: 'tool-call', id: `c${step}`, name: 'read', arguments: `{"page":${++step}}` } as const;
      const content = [step < steps ? read : ({ type: 'text', text: 'The last word.' } as const)];
      return { content, finish: 'stop', ...usage(100, 50, 10) } as const;
    },
  };
  const execute = () => `Page ${step}. ${'A line of a file.\n'.repeat(120)}`;
  const read = defineTool({ name: 'read', description: 'Read.', input: { type: 'object' }, execute });
  const store = memoryStore();
  await createAgent({ model, store, tools: [read], maxSteps: steps }).run('Read it all.', { session: 'long' });
  return store;
}

/** A session `busy` that goes through tool search, pruning, compaction and a handoff, and the requests of its steps. */
export async function busySession() {
  const tool = (name: string) =>
    defineTool({
      name,
      description: `Reads ${name}.`,
      input: { type: 'object', properties: { page: { type: 'number', description: 'Which page' } } },
      execute: ({ page }) =>
        `Page ${page}. ${'A line of a file.\n'.repeat(200)}The middle of ${page}.${'\nMore.'.repeat(600)}`,
    });
  const script = [
    call('search_tools', { query: 'atlas' }),
    ...Array.from({ length: 14 }, (_, page) => ({
      text: `Thinking of ${page}. `.repeat(120),
      ...call('atlas', { page }),
    })),
    call('hand_over', { agent: 'writer', context: 'Write it up.' }),
    'Written.',
  ];
  const sent = [];
  const model = scriptedModel(
    (request) => {
      if (request.instructions?.match(/^You (read|write)\./)) sent.push(request);
      return sent.at(-1) === request ? script.shift() : 'A summary of the pages.';
    },
    { contextWindow: 12_000 },
  );
  const use = [
    handoff({ agents: { writer: { description: 'Writes.', instructions: 'You write.' } } }),
    pruning({ keep: 2, batch: 3 }),
    toolSearch({ threshold: 4, always: ['hand_over'] }),
    compaction(),
  ];
  const store = memoryStore();
  const tools = ['atlas', 'bible', 'codex', 'diary', 'essay'].map(tool);
  await createAgent({ model, store, instructions: 'You read.', tools, use }).run('Read the atlas.', {
    session: 'busy',
  });
  return { store, sent };
}

/** A store with one session of these entries, a millisecond apart unless they have a time. */
export async function storeOf(session: string, bodies: object[], v = 2) {
  const store = memoryStore();
  await store.append(
    session,
    bodies.map((body, at) => ({ v, at, ...body })),
    { at: 0 },
  );
  return store;
}

/** The log of a process that died in a tool. */
export const DIED_IN_TOOL = [
  { type: 'start' },
  { type: 'input', source: 'user', content: [{ type: 'text', text: 'Pay.' }] },
  { type: 'reply', finish: 'tool_calls', content: [{ type: 'tool-call', id: 'c', name: 'pay', arguments: '{}' }] },
  { type: 'tool-start', callId: 'c', repeatable: false },
];
