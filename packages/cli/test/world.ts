import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import type { TestContext } from 'vitest';

export const BIN = join(import.meta.dirname, '../bin.js');

export const call = (name, args = {}) => ({ calls: [[name, args]] });

/**
 * A Chat Completions server. It plays `replies` in order, and then echoes the last message.
 * A reply is text, `{ calls }`, `{ status }`, `{ cut }`, or `{ start, hold, end }`, which waits in the middle.
 */
async function modelServer() {
  const replies = [];
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push(body);
    const next = replies.shift() ?? `Heard: ${body.messages.at(-1).content}`;
    const reply = typeof next === 'function' ? next(body) : next;
    const { start = '', hold, end = '', calls, cut, status } = typeof reply === 'string' ? { end: reply } : reply;
    if (status) return response.writeHead(status).end('{"error":{"message":"No."}}');
    const send = (delta, finish_reason?, usage?) =>
      response.write(`data: ${JSON.stringify({ choices: [{ delta, finish_reason }], usage })}\n\n`);
    send({ content: cut ?? start });
    if (cut) return response.end();
    await hold;
    const tool_calls = calls?.map(([name, args], index) => ({
      index,
      id: `call_${requests.length}_${index}`,
      function: { name, arguments: JSON.stringify(args) },
    }));
    const usage = { prompt_tokens: 4000, completion_tokens: 100, prompt_tokens_details: { cached_tokens: 3000 } };
    send({ content: end, tool_calls }, calls ? 'tool_calls' : 'stop', usage);
    response.end('data: [DONE]\n\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, replies, requests, url: `http://127.0.0.1:${server.address().port}` };
}

/** A project folder with these files, a home and a model, all gone when the test ends. */
export async function world({ onTestFinished }: TestContext, files = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'cli-')));
  const [folder, home] = [join(base, 'project'), join(base, 'home')];
  const { server, ...model } = await modelServer();
  onTestFinished(() => {
    server.close().closeAllConnections();
    rmSync(base, { recursive: true, force: true });
  });
  const write = (more) => {
    for (const [path, content] of Object.entries(more)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
  };
  for (const path of [folder, home]) mkdirSync(path);
  write(files);
  const env = { PATH: process.env.PATH, HOME: home };
  const flags = ['--model', 'compatible/m', '--base-url', model.url];

  /** Without `input`, standard input stays open, as it does for most programs that start a child. */
  function start(args, { input = undefined, env: more = {}, cwd = '.' } = {}) {
    const child = spawn(process.execPath, [BIN, ...args], { cwd: join(folder, cwd), env: { ...env, ...more } });
    if (input !== undefined) child.stdin.on('error', () => {}).end(input);
    const done = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    // These hooks run newest first, so the command has ended before its folders go.
    onTestFinished(async () => void (child.kill() && (await once(child, 'exit'))));
    return Object.assign(
      done.then(([stdout, stderr, [code]]) => ({ stdout, stderr, code })),
      { child },
    );
  }
  return {
    ...{ base, folder, home, env, flags, model, write },
    cli: start,
    ask: (args, options?) => start([args, flags].flat(), options),
    read: (path) => (existsSync(join(folder, path)) ? readFileSync(join(folder, path), 'utf8') : undefined),
    /** All that the model has been sent. */
    sent: () => JSON.stringify(model.requests),
  };
}

/** A promise for a reply's `hold`, with the function that lets it go on. */
export function gate() {
  let open;
  const hold = new Promise((resolve) => {
    open = resolve;
  });
  return { hold, open };
}
