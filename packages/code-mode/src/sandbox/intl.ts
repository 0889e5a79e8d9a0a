// QuickJS has no `Intl`, and its `toLocale…` methods ignore their options, so a month's name or a time zone would come
// out wrong in silence. The thread formats for it. Only strings and numbers pass between them.
import type { JSValueHandle, QuickJS } from 'quickjs-wasi';

export const NEEDS_INTL = /Intl|toLocale|localeCompare/;

const KINDS = [
  'Collator',
  'DateTimeFormat',
  'ListFormat',
  'NumberFormat',
  'PluralRules',
  'RelativeTimeFormat',
] as const;
const METHODS = ['format', 'formatToParts', 'resolvedOptions', 'select'];
const DATE_METHODS = ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString'] as const;

/** Runs inside the sandbox. `setup` is the JSON of a formatter's kind, locale and options. */
const INTL_PRELUDE = `(ask, compare) => {
  const { parse, stringify } = JSON;
  const pack = (value) => {
    if (typeof value === 'bigint') return String(value);
    return typeof value === 'number' || value instanceof Date ? { number: String(+value) } : value;
  };
  const checked = (answer) => {
    if (typeof answer === 'number') return answer;
    const { value, error } = parse(answer);
    if (error) throw new RangeError(error);
    return value;
  };
  const call = (setup, method, args) => checked(ask(setup, method, stringify(args.map(pack))));
  const Intl = (globalThis.Intl = {});
  for (const kind of ${JSON.stringify(KINDS)}) {
    Intl[kind] = function (locale, options) {
      const setup = stringify([kind, locale, options]);
      const method = (name) => (first = kind === 'DateTimeFormat' ? Date.now() : undefined, second) =>
        call(setup, name, [first, second]);
      const methods = Object.fromEntries(${JSON.stringify(METHODS)}.map((name) => [name, method(name)]));
      return { ...methods, compare: (a, b) => checked(compare(setup, String(a), String(b))) };
    };
  }
  for (const name of ${JSON.stringify(DATE_METHODS)}) {
    Date.prototype[name] = function (locale, options) {
      return call(stringify(['Date', locale, options]), name, [this]);
    };
  }
  Number.prototype.toLocaleString = BigInt.prototype.toLocaleString = function (locale, options) {
    return call(stringify(['NumberFormat', locale, options]), 'format', [this.valueOf()]);
  };
  String.prototype.localeCompare = function (other, locale, options) {
    const setup = locale || options ? stringify(['Collator', locale, options]) : '["Collator"]';
    return checked(compare(setup, String(this), String(other)));
  };
}`;

type Methods = Record<string, (...args: unknown[]) => unknown>;

export function installIntl(vm: QuickJS): void {
  // A formatter is slow to make, and a loop asks the same one many times.
  let last: { setup: string; formatter: Methods } | undefined;
  function call(setup: string, method: string, args: unknown[]): unknown {
    if (last?.setup !== setup) last = { setup, formatter: formatterOf(...(JSON.parse(setup) as [string])) };
    const isKnown = [...METHODS, ...DATE_METHODS, 'compare'].includes(method) && last.formatter[method];
    if (!isKnown) throw new Error(`It has no method ${method}.`);
    return last.formatter[method]?.(...args);
  }

  let answer: JSValueHandle | undefined;
  const expose = (name: string, work: (setup: string, a: string, b: string) => string | number) =>
    vm.newFunction(name, (setup, a, b) => {
      // The engine copies what it is given, so each answer is freed at the next question.
      answer?.dispose();
      try {
        answer = vm.hostToHandle(work(String(setup), String(a), String(b)));
      } catch (error) {
        // Thrown as it is, it would show the script the host's stack.
        answer = vm.newString(JSON.stringify({ error: (error as Error).message }));
      }
      return answer;
    });
  const unpack = (value: { number?: string } | null) => (value?.number ? Number(value.number) : value);
  const ask = expose('ask', (setup, method, args) =>
    JSON.stringify({ value: call(setup, method, JSON.parse(args).map(unpack)) }),
  );
  // A sort compares too often to pay for JSON.
  const compare = expose('compare', (setup, a, b) => call(setup, 'compare', [a, b]) as number);
  vm.callFunction(vm.evalCode(INTL_PRELUDE, 'prelude'), vm.undefined, ask, compare);
}

/** The defaults are fixed, so that a script replays alike on a machine with another language or zone. */
function formatterOf(kind: string, locale?: string | string[] | null, given?: Intl.DateTimeFormatOptions): Methods {
  const locales = [locale ?? [], 'en-US'].flat().filter((one) => one !== 'default');
  const options = { ...given, timeZone: given?.timeZone ?? 'UTC' };
  const known = KINDS.find((one) => one === kind);
  if (known) return Reflect.construct(Intl[known], [locales, options]);
  const method = (name: (typeof DATE_METHODS)[number]) => (time: number) => new Date(time)[name](locales, options);
  return Object.fromEntries(DATE_METHODS.map((name) => [name, method(name)])) as Methods;
}
