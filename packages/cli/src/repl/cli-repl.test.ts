import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { createAgent, defineTool, toolResult } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { compaction } from '@x/context';
import { fileStore } from '@x/sessions';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CliRepl } from './cli-repl.js';

async function converse(lines, agentOptions, options = {}) {
  let shown = '';
  const input = Readable.from(lines.map((line) => `${line}\n`));
  const output = { write: (text) => (shown += text) };
  await new CliRepl({ agent: createAgent(agentOptions), input, output, ...options }).start();
  return shown;
}
const counting = () => scriptedModel(({ messages }) => `Seen ${messages.length}.`);

test('sessions are reset, listed and loaded', async () => {
  const lines = ['First', '/reset', 'Second', '/sessions', '/load aaaa', 'Third', '/info', '/nope', '/exit', 'Never'];
  const shown = await converse(lines, { model: counting() }, { session: 'agent-aaaa0000' });
  expect(shown.match(/^Seen \d/gm)).toEqual(['Seen 1', 'Seen 1', 'Seen 3']);
  expect(shown).toMatch(/\* agent-\w+ +0m +Second/);
  expect(shown).toMatch(/4 messages.*There is no command or skill \/nope/s);
});

test('/model switches in the same session, and /compact summarises it', async () => {
  const model = scriptedModel(() => 'word '.repeat(2000));
  const agent = createAgent({ model });
  const withModel = (id) => createAgent({ model: scriptedModel(() => 'Short.', { id }), store: agent.store });
  const shown = await converse(['One', 'Two', 'Three', '/model a/b', '/compact'], { model }, { agent, withModel });
  expect(shown).toMatch(/Model: a\/b.*Compacted from about \d+ tokens/s);
});

test('a turn in a long session, with its approval, reads none of the old entries', async () => {
  const directory = mkdtempSync(join(tmpdir(), 'repl-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const long = { model: scriptedModel(() => 'word '.repeat(10_000)), store: fileStore(directory) };
  await converse(['One', 'Two', 'Three', 'Four'], long, { session: 's' });
  const brief = { ...long, model: scriptedModel(() => 'Short.'), use: [compaction()] };
  await converse(['Five', '/compact', 'Six'], brief, { session: 's' });

  const store = fileStore(directory);
  const read = vi.spyOn(store, 'read');
  const pay = defineTool({
    name: 'pay',
    description: '',
    input: { type: 'object' },
    needsApproval: true,
    execute: () => '',
  });
  const model = scriptedModel([{ calls: [{ name: 'pay' }] }, 'Paid.']);
  expect(await converse(['Pay', 'y'], { ...brief, model, store, tools: [pay] }, { session: 's' })).toContain('Paid.');
  const starts = read.mock.calls.flatMap(([session, from = 0]) => (session === 's' ? from : []));
  expect(starts).not.toEqual([]);
  expect(starts).not.toContain(0);
});

test('a call runs only after yes; other words deny it and reach the model', async () => {
  const execute = vi.fn(() => 'Paid.');
  const pay = defineTool({
    name: 'pay',
    description: 'Pays.',
    input: { type: 'object' },
    needsApproval: true,
    execute,
  });
  const asks = { calls: [{ name: 'pay' }] };
  const model = scriptedModel([asks, asks, 'Done.', asks]);
  const shown = await converse(['/tools', 'Pay', '', '/info', 'yes, but later', 'Y', 'Again'], { model, tools: [pay] });
  expect(execute).toHaveBeenCalledOnce();
  expect(JSON.stringify(model.requests[1].messages)).toMatch(/denied.*yes, but later/);
  expect(shown).toMatch(/pay +Pays\..*Answer first.*Left waiting/s);
});

test("a server's form is asked again until it fits", async () => {
  const requestedSchema = { type: 'object', properties: { count: { type: 'integer' } }, required: ['count'] };
  const question = { kind: 'elicitation', payload: { server: 's', message: 'How many?', requestedSchema } };
  const execute = (_, { answers, ask }) => answers.get('form') ?? ask('form', question);
  const tools = [defineTool({ name: 'order', description: '', input: { type: 'object' }, execute })];
  const shown = await converse(['Go', 'y', 'many', '3'], {
    model: scriptedModel([{ calls: [{ name: 'order' }] }, 'Done.']),
    tools,
  });
  expect(shown).toMatch(/s asks: How many\?.*content: \{"count":3\}/s);
});

test('on a terminal, lines that arrive in one piece are one message', async () => {
  vi.stubEnv('TERM', 'xterm');
  const model = counting();
  const input = Object.assign(new PassThrough(), { isTTY: true });
  const done = new CliRepl({ agent: createAgent({ model }), input, output: { isTTY: true, write() {} } }).start();
  input.write('one\r\ntwo\rthree\r');
  await vi.waitUntil(() => model.requests.length > 0, 50_000);
  input.end();
  await done;
  expect(model.requests[0].messages[0].content).toEqual([{ type: 'text', text: 'one\ntwo\nthree' }]);
});

test('an MCP server that stays down is warned of once', async () => {
  const wrapStep = (step, next) => {
    step.warn('mcp_unavailable', 'The tracker is down.');
    return next();
  };
  const shown = await converse(['One', 'Two'], { model: counting(), use: [{ name: 'hub', wrapStep }] });
  expect(shown.match(/Seen|is down/g)).toEqual(['is down', 'Seen', 'Seen']);
});

test('a call that repeats one whose outcome is unknown warns, and asks even after "always"', async () => {
  const execute = vi.fn(() => toolResult('The line broke.', { status: 'unknown' }));
  const pay = defineTool({ name: 'pay', description: '', input: { type: 'object' }, needsApproval: true, execute });
  const asks = { calls: [{ name: 'pay' }] };
  const shown = await converse(['Pay', 'a', 'n'], { model: scriptedModel([asks, asks, 'Done.']), tools: [pay] });
  expect(execute).toHaveBeenCalledOnce();
  expect(shown.match(/This repeats an earlier call|y: once/g)).toEqual([
    'y: once',
    'This repeats an earlier call',
    'y: once',
  ]);
});
