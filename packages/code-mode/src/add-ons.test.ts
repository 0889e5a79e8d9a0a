import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgent, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { compaction, toolSearch } from '@x/context';
import { budget } from '@x/guard';
import { maskSecrets } from '@x/guard/secrets';
import { subAgents } from '@x/multi-agent';
import { fileStore } from '@x/sessions';
import { auditLog } from '@x/telemetry';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { agentFor, run, script, tool } from '../test/setup.js';
import { codeMode } from './index.js';

const lastText = ({ messages }) => textOf(messages.at(-1).content);
const namesIn = ({ tools }) => tools.map(({ name }) => name);
const guideIn = ({ tools }) => tools.find(({ name }) => name === 'run_code').description;

function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'code-mode-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

describe('the tools', () => {
  const tools = ['both', 'inner', 'outer'].map((name) => tool(name, () => name));
  const options = { scriptOnly: ['inner'], directOnly: ['outer'] };

  it('are offered to the model, to scripts, or to both', async () => {
    const model = scriptedModel([{ calls: [{ name: 'inner' }] }, script('return Object.keys(tools)'), lastText]);
    const { text } = await createAgent({ model, tools, use: [codeMode(options)] }).run('Go.');
    expect(text).toBe('["both","inner","whole_output"]');
    const [first, second] = model.requests;
    expect(namesIn(first)).toEqual(['both', 'outer', 'run_code']);
    expect(guideIn(first)).toMatch(/\{\nboth\(.*\n\/\*\* The tool inner. \*\/\ninner\(.*\n\};$/);
    expect(second.tools).toBe(first.tools);
    expect(lastText(second)).toMatch(/Only scripts can call "inner"/);
  });

  it.each(['unshift', 'push'])('that middleware takes away are gone for scripts too (%s)', async (place) => {
    const use = [codeMode(options)];
    use[place]({ wrapStep: (step, next) => next({ tools: step.tools.filter(({ name }) => name !== 'inner') }) });
    const model = scriptedModel([script('return tools.inner()'), lastText]);
    expect((await createAgent({ model, tools, use }).run('Go.')).text).toMatch(/no tool named "inner"/);
    expect(guideIn(model.requests[0])).not.toContain('inner');
  });

  it('leave a typed answer possible', async () => {
    const model = scriptedModel([{ calls: [{ name: 'final_answer', args: { n: 1 } }] }]);
    const agent = createAgent({ model, output: z.object({ n: z.number() }), use: [codeMode({ scriptOnly: true })] });
    expect((await agent.run('Go.')).output).toEqual({ n: 1 });
    expect(namesIn(model.requests[0])).toEqual(['run_code', 'final_answer']);
  });
});

it.each(['unshift', 'push'])('keeps the start of the prompt as it is under tool search (%s)', async (place) => {
  const tools = [...Array.from({ length: 200 }, (_, n) => `filler_${n}`), 'clock', 'weather'].map((name) =>
    tool(name, () => name),
  );
  const search = (query) => ({ calls: [{ name: 'search_tools', args: { query } }] });
  const code = 'return [await tools.weather(), await tools.clock()]';
  const model = scriptedModel([search('weather'), search('clock'), script(code), lastText]);
  const use = [codeMode({ scriptOnly: true })];
  use[place](toolSearch({ always: ['clock'] }));
  expect((await createAgent({ model, tools, use }).run('Go.')).text).toBe('["weather","clock"]');
  const [first, second] = model.requests;
  expect(namesIn(first)).toEqual(['search_tools', 'run_code']);
  expect(guideIn(first)).toMatch(/\{\n.*\nclock\(.*\n\};$/);
  expect(lastText(second)).toContain('weather(args');
  for (const { tools, instructions } of model.requests) {
    expect([tools, instructions]).toEqual([first.tools, first.instructions]);
  }
});

it('stops a script at a budget, which the script cannot catch', async () => {
  const pay = vi.fn();
  const code = 'for (;;) try { await tools.pay() } catch {}';
  const agent = agentFor(code, { tools: [tool('pay', pay)], use: [budget({ toolCalls: 5 })] });
  await expect(agent.run('Go.')).rejects.toMatchObject({ code: 'budget' });
  expect(pay).toHaveBeenCalledTimes(4);
});

it("records a script's calls in the audit log, with who approved them", async () => {
  const file = join(newFolder(), 'audit.jsonl');
  const audit = auditLog({ file });
  const approve = () => ({ decision: 'allow-once', by: 'ada' });
  await run('await tools.pay({ n: 7 })', {
    tools: [tool('pay', vi.fn(), { needsApproval: true })],
    use: [audit],
    approve,
  });
  expect((await audit.verify()).ok).toBe(true);
  const records = readFileSync(file, 'utf8').split('\n');
  expect(records.filter((line) => line.includes('"tool":"pay"')).join()).toMatch(/"parentCall".*"ada"/);
});

it('masks a secret before a script can read it', async () => {
  const mask = maskSecrets({ folders: [], env: {}, secrets: { KEY: 'swordfish-1234' } });
  const tools = [tool('config', () => ({ key: 'swordfish-1234' }))];
  const code = 'return [...(await tools.config()).key].join(" ")';
  expect(await run(code, { tools, use: [mask] })).toBe([...'[masked:KEY]'].join(' '));
});

it('fails the run if middleware fails in a call, though the script catches it', async () => {
  const broken = { wrapTool: (call, next) => (call.parentCall ? Promise.reject(new Error('Broken.')) : next()) };
  const agent = agentFor('try { await tools.pay() } catch {}', { tools: [tool('pay', vi.fn())], use: [broken] });
  await expect(agent.run('Go.')).rejects.toThrow(/Broken/);
});

it('lets a script start a child, whose own script waits for an approval', async () => {
  const pay = vi.fn(() => 'paid');
  const model = scriptedModel((request) => {
    if (request.messages.at(-1).role === 'tool') return lastText(request);
    if (lastText(request).includes('Pay.')) return script('return tools.pay()');
    return script(
      'await tools.spawn_agent({ name: "clerk", task: "Pay.", preset: "coder" }); return tools.wait_agent()',
    );
  });
  const tools = [tool('pay', pay, { needsApproval: true })];
  const use = [subAgents(), codeMode({ scriptOnly: true })];
  const { text } = await createAgent({ model, tools, use, approve: () => 'allow-once' }).run('Go.');
  expect(text).toContain('paid');
  expect(pay).toHaveBeenCalledOnce();
  for (const request of model.requests) expect(namesIn(request)).toEqual(['run_code']);
});

it('resumes a script in a long session that opens from its saved state, and reads an output that was left out', async () => {
  const [folder, session, pay, opened] = [newFolder(), 's', vi.fn(({ n }) => n), []];
  const code = `const rows = await tools.whole_output({ id: 'old' });
    return [await tools.pay({ n: rows.length }), await tools.pay({ n: 2 })]`;
  const model = scriptedModel((request) => {
    if (request.messages.at(-1).role === 'tool') return lastText(request).slice(0, 20);
    if (lastText(request) === 'Read.') return { calls: [{ name: 'rows', id: 'old' }] };
    return lastText(request) === 'Pay.' ? script(code) : 'Noted.';
  });
  const tools = [tool('rows', () => Array(5000).fill('row')), tool('pay', pay, { needsApproval: true })];
  const use = [{ wrapStep: (step, next) => opened.push(step.session) && next() }];
  const newProcess = () =>
    createAgent({
      model,
      tools,
      store: fileStore(folder),
      use: [...use, codeMode(), compaction({ contextWindow: 20_000 })],
    });
  const first = newProcess();
  await first.run('Read.', { session });
  for (let turn = 0; turn < 40; turn++) await first.run(`${turn} ${'word '.repeat(4000)}`, { session });
  await newProcess().run('Hello.', { session });
  expect(() => opened.at(-1).output('old')).toThrow(/not loaded/);

  let result = await newProcess().run('Pay.', { session });
  while (result.status === 'paused') {
    await newProcess().answer(session, result.approvals[0].id, 'allow-once');
    result = await newProcess().run(undefined, { session });
  }
  expect(result.text).toBe('[5000,2]');
  expect(pay).toHaveBeenCalledTimes(2);
});
