// One process's part in a run: node process.mjs DIRECTORY SCENARIO ACTION. It prints the result as JSON.
import { appendFileSync } from 'node:fs';
import { createAgent, defineTool, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { fileStore } from '@x/sessions';
import { subAgents } from '../dist/index.js';

const [directory, scenario, action] = process.argv.slice(2);
const isFirst = action === 'start';
const names = scenario === 'approval' ? ['careful'] : ['finished', 'thinking', 'writing'];
const record = (line) => appendFileSync(`${directory}/effects`, `${line}\n`);

const reached = new Set();
function reach(name) {
  if (reached.add(name).size === names.length) process.kill(process.pid, 'SIGKILL');
  return new Promise(() => {});
}

const write = defineTool({
  name: 'write',
  description: 'Has an effect.',
  input: { type: 'object' },
  needsApproval: scenario === 'approval',
  execute(_, { path }) {
    record(`effect ${path}`);
    return path === 'root/writing' ? reach('writing') : 'written';
  },
});

const model = scriptedModel(({ instructions = '', messages }) => {
  const name = names.find((one) => instructions.startsWith(one));
  const step = messages.filter((message) => message.role === 'assistant').length;
  const results = messages.filter((message) => message.role === 'tool').map((message) => textOf(message.content));
  if (name) record(`request ${name} ${step}`);
  if (name && step === 0) return { calls: [{ name: 'write' }] };
  if (name) return name === 'thinking' && isFirst ? reach(name) : results[0];
  if (step === 0)
    return {
      calls: names.map((name) => ({ name: 'spawn_agent', args: { name, system_prompt: name, task: 'Write.' } })),
    };
  // In reverse, so that the finished child's result is still unread when the process dies.
  if (step === 1)
    return { calls: names.toReversed().map((agent_path) => ({ name: 'wait_agent', args: { agent_path } })) };
  return `[${results.slice(names.length)}]`;
});

const agent = createAgent({ model, tools: [write], store: fileStore(`${directory}/sessions`), use: [subAgents()] });
if (action === 'approve') {
  for (const { id } of (await agent.session('job')).approvals) await agent.answer('job', id, 'allow-once');
} else {
  const onEvent = ({ type, path }) =>
    isFirst && type === 'run-finished' && path === 'root/finished' && reach('finished');
  console.log(JSON.stringify(await agent.run(isFirst ? 'Go.' : undefined, { session: 'job', onEvent })));
}
