import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { context, SpanKind, SpanStatusCode } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import * as names from '@opentelemetry/semantic-conventions/incubating';
import { AgentError, callTool, createAgent, defineTool, drive } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { Council, subAgents } from '@x/multi-agent';
import { expect, test } from 'vitest';
import { call, delegating, echo, nesting, pay, scratchFile } from '../../test/setup.js';
import { openTelemetry } from './open-telemetry.js';

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

function traced(options = {}) {
  const exporter = new InMemorySpanExporter();
  const tracerProvider = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] });
  const spans = () => exporter.getFinishedSpans();
  const lineage = (span) => {
    if (!span.parentSpanContext) return span.name;
    return `${lineage(spans().find((one) => one.spanContext().spanId === span.parentSpanContext.spanId))} > ${span.name}`;
  };
  return {
    otel: openTelemetry({ tracerProvider, ...options }),
    tracer: tracerProvider.getTracer('app'),
    spans,
    tree: () => spans().map(lineage).sort(),
  };
}

test("nests a run under the application's span, and a tool's own spans under its call", async () => {
  const { otel, tracer, spans, tree } = traced({ name: 'desk' });
  const query = defineTool({ ...echo, execute: () => tracer.startSpan('SELECT').end() });
  const first = {
    ...call('echo', { text: 'private' }),
    usage: { input: 90, output: 7, cachedInput: 40, cacheWrite: 5 },
  };
  const model = scriptedModel([first, 'private'], { id: 'gemini/flash' });
  const agent = createAgent({ model, instructions: 'private', tools: [query], use: [otel] });
  await tracer.startActiveSpan('GET', (span) => agent.run('private', { session: 's' }).finally(() => span.end()));
  expect(tree()).toEqual([
    'GET',
    'GET > invoke_agent desk',
    'GET > invoke_agent desk > chat flash',
    'GET > invoke_agent desk > chat flash',
    'GET > invoke_agent desk > execute_tool echo',
    'GET > invoke_agent desk > execute_tool echo > SELECT',
  ]);
  expect(spans()[0].kind).toBe(SpanKind.CLIENT);
  expect(spans()[0].attributes).toMatchObject({
    [names.ATTR_GEN_AI_PROVIDER_NAME]: names.GEN_AI_PROVIDER_NAME_VALUE_GCP_GEMINI,
    [names.ATTR_GEN_AI_CONVERSATION_ID]: 's',
    [names.ATTR_GEN_AI_USAGE_INPUT_TOKENS]: 90,
    [names.ATTR_GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS]: 40,
    [names.ATTR_GEN_AI_USAGE_CACHE_CREATION_INPUT_TOKENS]: 5,
  });
  const used = spans().flatMap(({ attributes }) => Object.keys(attributes).filter((key) => key.startsWith('gen_ai')));
  expect([...Object.values(names), 'gen_ai.usage.cache_write.input_tokens']).toEqual(expect.arrayContaining(used));
  expect(JSON.stringify(spans().map(({ attributes }) => attributes))).not.toContain('private');
});

test('says which model and server answered, and how much it reasoned', async () => {
  const { otel, spans } = traced();
  const usage = { input: 9, output: 7, cachedInput: 0, cacheWrite: 3, reasoning: 5 };
  const meta = { model: 'vendor/picked', responseId: 'gen-1', requestId: 'req-1', host: '[::1]:4000' };
  const generate = async () => ({ content: [{ type: 'text', text: 'Hi' }], finish: 'stop', usage, meta });
  await createAgent({ model: { id: 'openrouter/auto', generate }, use: [otel] }).run('Hi');
  expect(spans()[0].attributes).toMatchObject({
    [names.ATTR_GEN_AI_RESPONSE_MODEL]: 'vendor/picked',
    [names.ATTR_GEN_AI_RESPONSE_ID]: 'gen-1',
    [names.ATTR_GEN_AI_USAGE_REASONING_OUTPUT_TOKENS]: 5,
    'gen_ai.usage.cache_write.input_tokens': 3,
    'agent_works.request_id': 'req-1',
    'server.address': '::1',
    'server.port': 4000,
  });
});

test('nests children and grandchildren under the calls that spawned them', async () => {
  const { otel, tree } = traced();
  const spawn = (name) => call('spawn_agent', { name, system_prompt: name, task: 'Go.' });
  const scripts = {
    lead: [spawn('scout'), call('wait_agent'), 'Done.'],
    scout: [spawn('mole'), call('wait_agent'), 'Done.'],
    mole: [call('echo', { text: 'x' }), 'Done.'],
  };
  const model = scriptedModel(({ instructions }) => scripts[/^\w+/.exec(instructions)[0]].shift());
  await createAgent({ model, instructions: 'lead', tools: [echo], use: [otel, subAgents({ maxDepth: 2 })] }).run('Go');
  const scout = 'invoke_agent > execute_tool spawn_agent > invoke_agent scout';
  const mole = `${scout} > execute_tool spawn_agent > invoke_agent mole`;
  expect(tree().filter((line) => line.endsWith('chat model'))).toEqual(
    [...Array(3).fill('invoke_agent'), ...Array(3).fill(scout), mole, mole].map((line) => `${line} > chat model`),
  );
  expect(tree()).toEqual(expect.arrayContaining([`${mole} > execute_tool echo`, `${scout} > execute_tool wait_agent`]));
  expect(tree()).toHaveLength(16);
});

test.each([false, true])('keeps apart parallel children of one name (sharing the middleware: %s)', async (shares) => {
  const { otel, tree } = traced();
  const asker = (name) =>
    defineTool({
      name,
      description: 'Ask.',
      input: { type: 'object' },
      execute(_, { child }) {
        const model = scriptedModel([call('echo', { text: name }), 'Done.'], { id: `m/${name}` });
        return createAgent({ model, tools: [echo], use: shares ? [otel] : [] }).run('Go', { parent: child('twin') });
      },
    });
  const model = scriptedModel([{ calls: [{ name: 'a' }, { name: 'b' }] }, 'Done.']);
  await createAgent({ model, tools: [asker('a'), asker('b')], use: [otel] }).run('Go');
  expect(tree().filter((line) => line.includes('twin'))).toEqual(
    ['a', 'b'].flatMap((name) =>
      ['', ` > chat ${name}`, ` > chat ${name}`, ' > execute_tool echo'].map(
        (end) => `invoke_agent > execute_tool ${name} > invoke_agent twin${end}`,
      ),
    ),
  );
});

test("follows a child through its parent's pause", async () => {
  const { otel, spans, tree } = traced();
  const { model, childModel } = delegating([call('pay', { cents: 1 }), 'Paid.']);
  const agent = createAgent({ model, tools: [pay], use: [otel, subAgents({ childModel })] });
  const { session, approvals } = await agent.run('Go');
  await agent.answer(session, approvals[0].id, 'allow-once');
  await agent.run(undefined, { session });
  const pays = spans().filter(({ name }) => name === 'execute_tool pay');
  expect(pays.map(({ attributes }) => attributes['agent_works.status'])).toEqual(['waiting', 'ok']);
  expect(tree().filter((line) => /^invoke_agent > .*invoke_agent scout > execute_tool pay$/.test(line))).toHaveLength(
    2,
  );
});

test("nests a council's members", async () => {
  const { otel, tree } = traced();
  const members = ['a', 'b'].map((name) => ({ name, persona: name }));
  await new Council({ mode: 'parallel', model: scriptedModel(() => 'Yes.'), members, use: [otel] }).run('Go?');
  expect(tree().filter((line) => line.includes('chat'))).toEqual(
    ['a', 'b'].map((name) => `invoke_agent > invoke_agent ${name} > chat model`),
  );
});

test('marks failed requests, calls and runs, and measures them', async () => {
  class Reader extends MetricReader {
    async onShutdown() {}
    async onForceFlush() {}
  }
  const reader = new Reader();
  const { otel, spans } = traced({ meterProvider: new MeterProvider({ readers: [reader] }) });
  const model = scriptedModel([{ ...call('nope'), usage: { input: 9, output: 2 } }, new AgentError('auth', 'No.')]);
  await expect(createAgent({ model, use: [otel] }).run('Go')).rejects.toThrow('No.');
  const failed = spans().filter(({ status }) => status.code === SpanStatusCode.ERROR);
  expect(failed.map(({ name, attributes }) => `${name}: ${attributes['error.type']}`)).toEqual([
    'execute_tool nope: invalid',
    'chat model: auth',
    'invoke_agent: auth',
  ]);
  const { metrics } = (await reader.collect()).resourceMetrics.scopeMetrics[0];
  const points = (name) => metrics.find(({ descriptor }) => descriptor.name === name).dataPoints;
  expect(points(names.METRIC_GEN_AI_CLIENT_TOKEN_USAGE).map(({ value }) => value.sum)).toEqual([9, 2]);
  expect(points(names.METRIC_GEN_AI_CLIENT_OPERATION_DURATION)).toHaveLength(2);
  expect(points('gen_ai.execute_tool.duration')[0].attributes).not.toHaveProperty(['gen_ai.tool.name']);
});

test('ends every span of a cancelled run', async () => {
  const { otel, tree } = traced();
  const controller = new AbortController();
  const hang = defineTool({ ...echo, execute: () => new Promise(() => controller.abort()) });
  const agent = createAgent({ model: scriptedModel([call('echo', { text: '' })]), tools: [hang], use: [otel] });
  await expect(agent.run('Go', { signal: controller.signal })).rejects.toMatchObject({ code: 'cancelled' });
  expect(tree()).toEqual(['invoke_agent', 'invoke_agent > chat model', 'invoke_agent > execute_tool echo']);
});

test.each(['root', 'child'])(
  'ends every span, with no error, when a run is released in a call of the %s',
  async (who) => {
    const { otel, spans, tree } = traced();
    let begun;
    const beginning = new Promise((resolve) => (begun = resolve));
    const hang = defineTool({ ...echo, execute: () => new Promise(() => begun()) });
    const script = [call('echo', { text: '' })];
    const { model, childModel } = who === 'child' ? delegating(script) : { model: scriptedModel(script) };
    const handle = await createAgent({ model, tools: [hang], use: [otel, subAgents({ childModel })] }).open({
      session: 's',
    });
    await handle.begin('Go');
    const driving = drive(handle).catch((error) => error.code);
    await beginning;
    await handle.release();
    expect(await driving).toBe('released');
    const released = spans().filter(({ attributes }) => attributes['agent_works.status'] === 'released');
    expect(released.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['execute_tool echo', 'invoke_agent', ...(who === 'child' ? ['invoke_agent scout'] : [])]),
    );
    expect(tree().every((line) => line.startsWith('invoke_agent'))).toBe(true);
    expect(spans().filter(({ status }) => status.code === SpanStatusCode.ERROR)).toEqual([]);
  },
);

test('nests a nested call, and shows what ran and who allowed it', async () => {
  const { otel, spans, tree } = traced({ captureContent: true });
  const model = scriptedModel([call('script'), 'Done.']);
  const approve = () => ({ decision: 'allow-once', by: 'ann', reason: 'Less.', args: { cents: 3 } });
  await createAgent({ model, tools: [nesting(pay, { cents: 5 })], use: [otel], approve }).run('Go');
  expect(tree()).toContain('invoke_agent > execute_tool script > execute_tool pay');
  expect(spans().findLast(({ name }) => name === 'execute_tool pay').attributes).toMatchObject({
    'gen_ai.tool.call.arguments': '{"cents":3}',
    'agent_works.parent_call': expect.any(String),
    'agent_works.approval.by': 'ann',
    'agent_works.approval.reason': 'Less.',
    'agent_works.approval.edited': true,
  });
});

test('captures redacted content on request', async () => {
  const { otel, spans } = traced({ captureContent: true, secrets: ['hush'] });
  const model = scriptedModel([call('echo', { text: 'a hush' }), 'Done.']);
  await createAgent({ model, tools: [echo], use: [otel] }).run('Go');
  expect(spans()[1].attributes[names.ATTR_GEN_AI_TOOL_CALL_RESULT]).toBe('a [redacted]');
  expect(JSON.parse(spans()[2].attributes[names.ATTR_GEN_AI_INPUT_MESSAGES])).toMatchObject([
    { role: 'user', parts: [{ type: 'text', content: 'Go' }] },
    { role: 'assistant', parts: [{ type: 'tool_call', name: 'echo', arguments: { text: 'a [redacted]' } }] },
    { role: 'tool', parts: [{ type: 'tool_call_response', response: 'a [redacted]' }] },
  ]);
});

test('traces calls outside a run, as an MCP server makes them', async () => {
  const { otel, tree } = traced();
  for (const text of [1, 'a']) await callTool(echo, { text }, { use: [otel] });
  await expect.poll(tree, { timeout: 50_000 }).toEqual(['execute_tool echo', 'execute_tool echo']);
});

test('the package loads without the API, and tracing then says what to install', () => {
  const cwd = dirname(scratchFile());
  const own = new URL('../../', import.meta.url);
  for (const name of ['dist', 'package.json']) cpSync(new URL(name, own), join(cwd, name), { recursive: true });
  mkdirSync(join(cwd, 'node_modules/@x'), { recursive: true });
  for (const name of ['node_modules/@x/agent-base', 'node_modules/@x/node-kit'])
    symlinkSync(realpathSync(new URL(name, own)), join(cwd, name));
  const script =
    "import('./dist/index.js').then((t) => t.openTelemetry().onStart()).catch((e) => console.log(e.message))";
  expect(String(execFileSync(process.execPath, ['-e', script], { cwd }))).toContain('npm install @opentelemetry/api');
});

test('keeps a secret argument out of the result and the messages that repeat it', async () => {
  const { otel, spans } = traced({ captureContent: true });
  const login = { ...echo, execute: ({ password }) => `Welcome, ${password}` };
  const model = scriptedModel([call('echo', { text: '', password: 'correct horse' }), 'I used correct horse.']);
  await createAgent({ model, tools: [login], use: [otel] }).run('Go');
  const sent = JSON.stringify(spans().map(({ attributes }) => attributes));
  expect(sent).toContain('Welcome, [redacted]');
  expect(sent).not.toContain('correct horse');
});
