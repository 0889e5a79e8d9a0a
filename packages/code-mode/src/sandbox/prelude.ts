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
    typeof value === 'bigint' || value instanceof RegExp ? String(value)
    : typeof value === 'number' ? (Number.isFinite(value) ? value : String(value))
    : typeof value !== 'object' ? value
    : value instanceof Set || value instanceof Iterator ? [...value]
    : value instanceof Map ? ([...value.keys()].some((key) => Object(key) === key) ? [...value] : Object.fromEntries(value))
    : value instanceof Error ? { name: value.name, message: value.message, ...value }
    : value instanceof Promise ? '[Promise: await it]'
    : value;
  const show = (value) =>
    typeof value !== 'object' || value instanceof Error ? String(value) : stringify(value, plain) ?? String(value);
  function argument(key, value) {
    if (value instanceof Promise) throw new TypeError('An argument is a promise. Await it first.');
    // JSON would make these null, which a tool may take for "all" or "none".
    if (value === null && this[key] instanceof Date) throw new TypeError('The argument "' + key + '" is an invalid date.');
    if (typeof value === 'number' && !Number.isFinite(value)) throw new TypeError('The argument "' + key + '" is ' + value + '.');
    return plain(key, value);
  }

  // A field of a result that was not awaited would be undefined, and the script would go on with a wrong answer.
  const unawaited = new Proxy(Object.create(Promise.prototype), {
    get(methods, key, promise) {
      if (key === Symbol.toPrimitive) throw new TypeError('A tool call is a promise. Await it before you use its value.');
      if (typeof key === 'symbol' || key in methods || key === 'toJSON') return Reflect.get(methods, key, promise);
      throw new TypeError('A tool call is a promise. Await it before you read "' + key + '".');
    },
  });
  class ToolError extends Error {}
  globalThis.ToolError = ToolError;

  const tools = Object.create(null);
  for (const name of names) {
    tools[name] = (args = {}) => {
      // Made here, so that its stack has the line of the call.
      const error = new ToolError();
      const json = stringify(args, argument) ?? 'null';
      send('call', ++lastId, name, json);
      const result = new Promise((resolve, reject) => pending.set(lastId, (status, text) => {
        if (status === 'ok') resolve(text === '' ? undefined : parse(text));
        else reject(Object.assign(error, { name: 'ToolError', message: text, tool: name, status }));
      }));
      return Object.setPrototypeOf(result, unawaited);
    };
  }
  // A name that is missing gives a function that says so, also as in tools.server.name().
  const isName = (key) => typeof key === 'string' && key !== 'then' && key !== 'toJSON';
  const missing = (name) => new Proxy(() => { throw new TypeError('Scripts have no tool named "' + name + '".'); }, {
    get: (fail, key) => fail[key] ?? (isName(key) ? missing(name + '.' + key) : undefined),
  });
  globalThis.tools = new Proxy(tools, { get: (_, key) => tools[key] ?? (isName(key) ? missing(key) : undefined) });

  const log = (...values) => {
    if (typeof values[0] === 'string' && values.length > 1) {
      const format = values.shift();
      values.unshift(format.replace(/%[sdifoOj]/g, (mark) => (values.length > 0 ? show(values.shift()) : mark)));
    }
    send('log', 0, values.map(show).join(' '));
  };
  globalThis.console = { assert: (holds, ...values) => holds ? undefined : log('Assertion failed:', ...values) };
  for (const name of ['log', 'info', 'warn', 'error', 'debug', 'trace', 'group']) console[name] = log;
  for (const name of ['table', 'dir']) console[name] = (value) => log(value);
  for (const name of ['groupEnd', 'time', 'timeEnd']) console[name] = () => {};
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
    finish: () => send('result', 0, returned === undefined ? '' : show(returned) || '""'),
  };
}`;
