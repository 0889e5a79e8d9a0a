import { createAgent, fromMcpTool, textOf, toolResult } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { describe, expect, it } from 'vitest';
import { run, script, tool } from '../test/setup.js';
import { codeMode } from './index.js';

const echo = tool('echo', ({ value }) => value);
const fail = tool('fail', () => Promise.reject(new Error('No luck.')));
const tools = [echo, fail, tool('get-user', () => {})];

describe('a script', () => {
  it('gets what a tool returned, whatever its type', async () => {
    const values = [{ a: [1] }, '123', '', ' ', 0, false, null, '{"a":1}', 'nul\0 é 😀'];
    const code = `const all = [];
      for (const value of ${JSON.stringify(values)}) all.push(await tools.echo({ value }));
      return [all, typeof await tools.echo()];`;
    expect(JSON.parse(await run(code, { tools }))).toEqual([values, 'undefined']);
  });

  it('shows logs, then the result, with maps, sets and big integers written out', async () => {
    const code = 'console.log("a", { b: 1 }); return [new Map([["k", 1]]), new Set([2]), 3n]';
    expect(await run(code)).toBe('a {"b":1}\n[{"k":1},[2],"3"]');
    expect(await run('console.table([1]); console.log("%s is %d", "a", 1, 2); return ""')).toBe('[1]\na is 1 2\n""');
    expect(await run('return [0 / 0, new Map([[[1], 2]]), new Set([3]).values()]')).toBe('["NaN",[[[1],2]],[3]]');
    expect(await run('const a = await tools.echo({ value: [7] })', { tools })).toMatch(/returned nothing.*gave \[7\]/s);
  });

  it.each([
    ['types', 'interface A { n: number }\nconst a: A = { n: 2 };\nreturn a.n as number'],
    ['type arguments that are valid JavaScript', 'return new Set<string>(["a", "b"]).size'],
    ['its own function round it', 'async () => {\n  return 2;\n};\n'],
    ['a last expression for its result', 'const n = await tools.echo({ value: 1 })\nn + 1;'],
    ['a last promise for its result', 'tools.echo({ value: 1 }).then((n) => n + 1)'],
    ['a main function that it calls', 'async function main() {\n  return tools.echo({ value: 2 });\n}\nmain();'],
    ['nothing but a function', 'async function main(): Promise<number> { return 2 }'],
    ['exports', 'export const n = 2;\nexport default async function () { return n }'],
    ['words round a fence', 'Here it is:\n```js\nreturn 2\n```\nThat is all.'],
    ['a fence in a string', 'const text = `\n\\`\\`\\`\n`;\nreturn text.length - 3'],
    ['a fence', '```ts\r\nconst n: number = 2;\r\nreturn n\r\n```\r\n'],
    ['a byte-order mark and a last comment', '\ufeff```\nreturn 2 // two\n```'],
  ])('may have %s', async (_, code) => {
    expect(await run(code, { tools })).toBe('2');
  });

  it.each([
    ['["b", "é", "A", "z"].sort((a, b) => a.localeCompare(b)).join("")', 'Abéz'],
    ['["a10", "a2"].sort(new Intl.Collator("en", { numeric: true }).compare).join()', 'a2,a10'],
    ['(1234.5).toLocaleString("en-US", { style: "currency", currency: "USD" })', '$1,234.50'],
    ['new Date(0).toLocaleDateString("default", { month: "long" })', 'January'],
    ['new Intl.DateTimeFormat("de", { timeStyle: "short", timeZone: "Asia/Tokyo" }).format(new Date(0))', '09:00'],
    ['Intl.DateTimeFormat().resolvedOptions().timeZone', 'UTC'],
    [
      'try { (1).toLocaleString("_") } catch (error) { return [error.name, /node:|dist/.test(error.stack)] }',
      '["RangeError",false]',
    ],
    ['new URL("https://a.example/?q=é").searchParams.get("q")', 'é'],
    ['structuredClone(new TextEncoder().encode("é")).length', '2'],
    ['tools.fail().catch((error) => error instanceof ToolError)', 'true'],
  ])('computes %s', async (code, expected) => {
    expect(await run(code, { tools })).toBe(expected);
  });

  it.each([
    ['const a = 1;\nnull.b;', /TypeError.*\nAt line 2: null.b;/],
    ['```ts\ntype A = 1;\n\nthrow new Error("x");\n```', /^Error: x\nAt line 4: throw/],
    ['const a = 1;\nconst = 2;\nreturn a', /^SyntaxError.*\nAt line 2: const = 2;/],
    ['\n\nawait tools.fail({});', /^ToolError: No luck.\nAt line 3.*\n.*\n.* fail\(\{\}\): error/],
    ['async function main() {\n await tools.fail();\n}\nmain();', /^ToolError: No luck.\nAt line 2/],
    ['await tools.ecko()', /no tool named "ecko".\nAt line 1.*\nDid you mean tools.echo\?/],
    ['await tools.server.zzz()', /no tool named "server.zzz".*They have: echo, fail/s],
    ['await tools.get-user()', /Write tools\["get-user"\]/],
    ['await tools.run_code()', /Call it directly/],
    ['await echo()', /Write tools.echo\./],
    ['import { tools } from "tools";\ntools.echo()', /cannot import.*\nAt line 1/],
    ['for row in rows:\n  print(row)', /not Python/],
    ['```js\nawait tools.echo()\n```\nor\n```js\nreturn 2\n```', /^SyntaxError.*No tool was called/s],
    ['if (!tools.echo({ value: {} }).exists) return 1', /Await it before you read "exists"/],
    ['await tools.echo({ value: 0 / 0 })', /"value" is NaN/],
    ['await tools.echo({ before: new Date("soon") })', /"before" is an invalid date.*No tool was called/s],
    ['await tools.echo({ value: "Dear " + tools.echo() })', /Await it before you use its value.*No tool was called/s],
    ['const page = await tools.echo();\nif (true) {\n const { rows } = page\n}', /At line 3/],
    ['(await tools.echo({ value: { rows: [] } })).map(String)', /: ok, gave \{"rows":\[\]\}/],
    ['await tools.echo({ value: tools.echo() })', /is a promise/],
    ['await new Promise(() => {})', /nothing will resolve/],
    ['throw "plain"', /^plain\nNo tool was called/],
  ])('reports the failure of %j', async (code, expected) => {
    expect(await run(code, { tools })).toMatch(expected);
  });

  it('can catch a failure, also some time after it came', async () => {
    const code = `const early = tools.fail();
      await tools.echo();
      try { await early } catch (error) { return [error.tool, error.status, error.message] }`;
    expect(await run(code, { tools })).toBe('["fail","error","No luck."]');
  });

  it('has its arguments validated', async () => {
    const strict = tool('strict', () => 'ran', { input: { type: 'object', required: ['id'] } });
    expect(await run('return tools.strict({}).catch((error) => error.status)', { tools: [strict] })).toBe('invalid');
  });

  it('finishes the calls that it did not await', async () => {
    const code = '[1, 2].forEach(async (value) => console.log(await tools.echo({ value })))';
    expect(await run(code, { tools, options: { concurrency: 1 } })).toBe('1\n2');
  });

  it('runs calls side by side within the bound, and a serial one alone', async () => {
    const seen = { read: 0, write: 0 };
    let open = 0;
    const slow = (name, more) =>
      tool(
        name,
        async () => {
          open++;
          await new Promise((resolve) => setTimeout(resolve, 5));
          seen[name] = Math.max(seen[name], open--);
        },
        more,
      );
    const code = 'await Promise.all(Array.from({ length: 12 }, (_, i) => (i === 6 ? tools.write() : tools.read())))';
    await run(code, { tools: [slow('read'), slow('write', { serial: true })], options: { concurrency: 3 } });
    expect(seen).toEqual({ read: 3, write: 1 });
  });

  it('starts no more calls once it has failed', async () => {
    const code = 'await Promise.all([tools.fail(), tools.echo(), tools.echo()])';
    expect(await run(code, { tools, options: { concurrency: 1 } })).toMatch(/2 more calls did not start/);
  });

  it('sleeps, and does not wait for a timer that is left over', async () => {
    const code = `const began = Date.now();
      const timeout = new Promise((_, reject) => setTimeout(reject, 1e9));
      clearTimeout(setTimeout(() => console.log('cleared'), 1));
      await Promise.race([timeout, new Promise((resolve) => setTimeout(resolve, 20))]);
      return Date.now() - began`;
    expect(await run(code)).toBe('20');
  });

  it('may leave an endless timer that reads the clock', async () => {
    expect(await run('setTimeout(() => Date.now(), Infinity); return 1')).toBe('1');
  });

  it('makes the calls that follow a timer which it did not await, and not before their time', async () => {
    const send = tool('send', ({ due }) => Date.now() >= due);
    const later = (ms) => `setTimeout(async () => console.log(await tools.send({ due: Date.now() })), ${ms});`;
    expect(await run(`${later(30)} ${later(60)} return 'set'`, { tools: [send] })).toBe('true\ntrue\nset');
    expect(await run(later(1e9), { tools: [send] })).toMatch(/sleep for more.*1 more calls did not start/s);
  });

  it('that fails after many reads still lists its effects', async () => {
    const look = tool('look', () => 1, { annotations: { readOnly: true } });
    const code = 'await tools.echo({ n: 1 }); for (let n = 0; n < 30; n++) await tools.look(); throw 1';
    expect(await run(code, { tools: [echo, look] })).toMatch(/30 × look: ok.*echo\(\{"n":1\}\): ok/s);
  });

  it("reads an earlier call's whole output", async () => {
    const model = scriptedModel([
      { calls: [{ name: 'rows', id: 'c1' }] },
      script('return (await tools.whole_output({ id: "c1" })).length'),
      ({ messages }) => textOf(messages.at(-1).content),
    ]);
    const rows = tool('rows', () => Array(5000).fill('row'), { maxOutput: 200 });
    expect((await createAgent({ model, tools: [rows], use: [codeMode()] }).run('Go.')).text).toBe('5000');
  });

  it("gets an MCP tool's structured content, and no value that a tool does not declare", async () => {
    const content = [1, 2].map((n) => ({ type: 'text', text: String(n) }));
    const call = async () => ({ content, structuredContent: { result: [1, 2] } });
    const list = fromMcpTool({ name: 'list', inputSchema: {} }, { call, allow: true });
    const shy = tool('shy', () => toolResult('shown', { value: { hidden: true } }));
    const code = 'return [await tools.list(), await tools.shy()]';
    expect(await run(code, { tools: [list, shy] })).toBe('[{"result":[1,2]},"shown"]');
  });
});

describe('the options', () => {
  it.each([{ maxCpu: 1 }, { maxCalls: 0 }, { scriptOnly: 'echo' }, { concurrency: 1.5 }])('refuse %j', (options) => {
    expect(() => codeMode(options)).toThrow(expect.objectContaining({ code: 'config' }));
  });

  it("warn of a tool's name that is mistyped", async () => {
    const warnings = [];
    const onEvent = ({ type, message }) => type === 'warning' && warnings.push(message);
    await run('1', { tools, options: { directOnly: ['ecko', 'later'] }, use: [{ onEvent }] });
    expect(warnings).toEqual(['codeMode() names "ecko", which is no tool. Did you mean "echo"?']);
  });
});
