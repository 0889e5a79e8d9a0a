/**
 * Runs inside the sandbox before a script, and defines its globals. `send(kind, id, a, b)` is the only way out, and
 * takes only numbers and strings. The host checks every limit, so a script gains nothing by tampering with this code.
 */
export const PRELUDE = `(send, setup) => {
  const { parse, stringify } = JSON;
  const { names, seed } = parse(setup);
  const pending = new Map();
  let lastId = 0;
  let returned;

  const plain = (_, value) =>
    typeof value === 'bigint' ? String(value)
    : typeof value !== 'object' ? value
    : value instanceof Set ? [...value]
    : value instanceof Map ? Object.fromEntries(value)
    : value instanceof Error ? { name: value.name, message: value.message, ...value }
    : value instanceof Promise ? '[Promise: await it]'
    : value;
  const show = (value) =>
    typeof value === 'string' || value instanceof Error ? String(value) : stringify(value, plain) ?? String(value);
  const argument = (key, value) => {
    if (value instanceof Promise) throw new TypeError('An argument is a promise. Await it first.');
    return plain(key, value);
  };

  const tools = Object.create(null);
  for (const name of names) {
    tools[name] = (args = {}) => {
      // Made here, so that its stack has the line of the call.
      const error = new Error();
      send('call', ++lastId, name, stringify(args, argument) ?? 'null');
      return new Promise((resolve, reject) => pending.set(lastId, (status, text) => {
        if (status === 'ok') resolve(text === '' ? undefined : parse(text));
        else reject(Object.assign(error, { name: 'ToolError', message: text, tool: name, status }));
      }));
    };
  }
  globalThis.tools = new Proxy(tools, {
    get: (_, name) => tools[name] ?? (typeof name !== 'string' || name === 'then' || name === 'toJSON' ? undefined : () => {
      throw new TypeError('Scripts have no tool named "' + name + '". They have: ' + names.slice(0, 50).join(', '));
    }),
  });

  const log = (...values) => send('log', 0, values.map(show).join(' '));
  globalThis.console = { log, info: log, warn: log, error: log, debug: log };
  globalThis.setTimeout = (callback, ms, ...args) => {
    pending.set(++lastId, () => callback(...args));
    send('timer', lastId, Number(ms));
    return lastId;
  };
  globalThis.clearTimeout = (id) => void (pending.has(id) && send('clear', id));

  // sfc32, by Chris Doty-Humphrey.
  let [a, b, c, d] = seed;
  const word = () => {
    const sum = (a + b + d) | 0;
    d = (d + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + sum) | 0;
    return sum >>> 0;
  };
  Math.random = () => (word() * 2 ** 21 + (word() >>> 11)) / 2 ** 53;
  const digit = (mark) => (mark === 'x' ? word() % 16 : 8 + (word() % 4)).toString(16);
  globalThis.crypto = { randomUUID: () => 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, digit) };

  const fail = (error) => send('fail', 0, show(error), String(error?.stack));
  return {
    fail,
    start: (script) => void script().then((value) => { returned = value; send('return', 0); }, fail),
    settle(id, status, text) {
      const settle = pending.get(id);
      pending.delete(id);
      settle(status, text);
    },
    finish: () => send('result', 0, returned === undefined ? '' : show(returned)),
  };
}`;
