import { describe, expect, it } from 'vitest';
import { agentFor, run, tool } from '../../test/setup.js';
import { emptyTurn } from './protocol.js';
import { Sandbox } from './sandbox.js';

const tools = [tool('echo', ({ value }) => value), tool('huge', () => ['x'.repeat(1.1e7)])];

describe('the sandbox', () => {
  it('has nothing of the host, and nothing of an earlier script', async () => {
    await run('globalThis.left = 1; Object.prototype.left = 1');
    const names = ['process', 'require', 'fetch', 'std', 'os', 'WebAssembly', 'left', '({}).left'];
    const code = `return [${names.map((name) => `typeof ${name}`)}, tools.echo.constructor('return typeof process')()]`;
    expect(new Set(JSON.parse(await run(code, { tools })))).toEqual(new Set(['undefined']));
    expect(await run('await import("node:fs")')).toMatch(/could not load module/);
  });

  it.each([
    ['an endless loop', 'for (;;) try { while (true); } catch {}', { maxCpuMs: 100 }, /more than 100 ms/],
    ['endless promises', 'for (;;) await null', { maxCpuMs: 100 }, /more than 100 ms/],
    ['a slow pattern', '/(a+)+$/.test("a".repeat(50) + "b")', { maxCpuMs: 100 }, /more than 100 ms/],
    ['a memory bomb', 'const a = []; for (;;) try { a.push(Array(1e5).fill(1)) } catch {}', {}, /than 64 MB/],
    ['a bomb of small objects', 'let a; for (;;) a = { a: 1, next: [a] }', { maxMemoryMb: 4 }, /than 4 MB/],
    ['deep recursion', 'const f = () => f() + 1;\nf()', {}, /endless recursion.*\nAt line 1/],
    ['deep data', 'let a = []; for (let i = 0; i < 1e5; i++) a = [a]; return a', {}, /recursion/],
    ['a huge result', 'return "x".repeat(2e7)', {}, /over 1000000 characters/],
    ['a huge result of a call', 'await tools.huge()', {}, /huge is too large.*huge\(\{\}\): ok/s],
    ['endless logs', 'for (;;) console.log("x")', { maxOutput: 1000 }, /over 1000 characters/],
    ['endless calls', 'for (;;) try { await tools.echo() } catch {}', { maxCalls: 30 }, /than 30 tool.*30 × echo: ok/s],
    ['a flood of calls', 'for (;;) tools.echo()', { maxCalls: 30 }, /than 30 tool.*No tool was called/s],
    ['a long sleep', 'await new Promise((resolve) => setTimeout(resolve, 1e9))', {}, /sleep for more than 300 s/],
  ])('ends %s with a message', async (_, code, options, expected) => {
    const text = await run(code, { tools, options });
    expect(text).toMatch(expected);
    expect(text.length).toBeLessThan(5000);
  });

  it('does not give the calls and logs of an earlier turn again, if a rebuild ends in that turn', async () => {
    const code = 'console.log("once"); tools.echo(); for (;;);';
    const limits = { maxCpuMs: 20, maxMemoryMb: 8, maxCalls: 9, maxOutput: 99 };
    const start = { type: 'start', now: 0, code, tools: ['echo'], seed: [1, 2, 3, 4], ...limits };
    const sandbox = new Sandbox(start, [{ input: start, turn: emptyTurn() }]);
    await sandbox.send(start);
    const turn = await sandbox.send({ type: 'settle', now: 0, id: 1, status: 'ok', text: '' });
    sandbox.close();
    expect(turn).toMatchObject({ calls: [], logs: [], ending: { ok: false } });
  });

  it('stops a thread that is stuck in a built-in, also in a later turn', async () => {
    const code = 'await tools.echo(); Array.prototype.copyWithin.call({ length: 2 ** 52 }, 0, 1)';
    expect(await run(code, { tools, options: { maxCpuMs: 100 } })).toMatch(/more than 100 ms.*echo\(\{\}\): ok/s);
  });

  it('moves a script away from one that holds its thread, and stops that one on a cancel', async () => {
    const stop = new AbortController();
    let spinning;
    let calls = 0;
    const spin = tool('spin', async () => {
      calls++;
      await new Promise((resolve) => {
        const agent = agentFor('await tools.go(); for (;;);', {
          tools: [tool('go', () => void setTimeout(resolve, 30))],
          options: { maxCpuMs: 600_000 },
        });
        spinning = agent.run('Go.', { signal: stop.signal }).catch((error) => error.code);
      });
    });
    const code = 'const a = await tools.echo({ value: 1 }); console.log("once"); await tools.spin(); return a + 1';
    expect(await run(code, { tools: [...tools, spin] })).toBe('once\n2');
    expect(calls).toBe(1);
    stop.abort();
    expect(await spinning).toBe('cancelled');
  });
});
