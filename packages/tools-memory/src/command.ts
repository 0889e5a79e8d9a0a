import { AgentError, cutText, type JsonObject } from '@x/agent-base';
import type { KeyValueEntry } from './entry.js';
import type { KeyValueStore } from './store.js';
import { splitWords, type Word } from './words.js';

/** What a command gives back, such as `{ key, found, value }`. */
export type MemoryAnswer = JsonObject;

interface Command {
  readonly usage: string;
  readonly help: string;
  readonly writes?: true;
  /** Gives nothing when the words do not fit the usage. */
  run(store: KeyValueStore, words: readonly Word[], value: string | undefined): MemoryAnswer | undefined;
}

/** More would be cut from the middle of the result in any case. */
const MAX_LISTED = 1000;
const TOTALS = { A: 'all', K: 'keys', V: 'values' } as const;

const COMMANDS: Readonly<Record<string, Command>> = {
  P: {
    usage: 'P key value [ttlSeconds]',
    help: 'store a value, replacing any old value and expiry. Quote a value with spaces, or send P key [ttlSeconds] and pass the text as "value"',
    writes: true,
    run: put,
  },
  G: {
    usage: 'G key [META]',
    help: 'get a value; META adds its size and times',
    run(store, [key, flag, extra]) {
      if (!key || extra || (flag && !isMeta(flag))) return;
      const entry = store.get(key.text);
      if (!entry) return { key: key.text, found: false };
      return { key: entry.key, found: true, ...(flag && describe(entry)), value: entry.value };
    },
  },
  L: {
    usage: 'L [prefix] [META]',
    help: 'list keys',
    run(store, words) {
      const meta = isMeta(words.at(-1));
      const [prefix, extra] = meta ? words.slice(0, -1) : words;
      if (extra) return;
      const entries = store.list(prefix?.text);
      const keys = entries.slice(0, MAX_LISTED).map((entry) => (meta ? describe(entry) : entry.key));
      const note = `Only the first ${MAX_LISTED} keys are listed. Give a longer prefix for the others.`;
      return { count: entries.length, keys, ...(entries.length > MAX_LISTED && { note }) };
    },
  },
  D: {
    usage: 'D key',
    help: 'delete one key',
    writes: true,
    run: (store, [key, extra]) => (key && !extra ? { key: key.text, deleted: store.delete(key.text) } : undefined),
  },
  C: {
    usage: 'C',
    help: 'clear every key, also those of other agents',
    writes: true,
    run: (store, [extra]) => (extra ? undefined : { cleared: store.clear() }),
  },
  T: {
    usage: 'T A|K|V',
    help: 'count the bytes in all, in keys or in values',
    run(store, [which, extra]) {
      const of = TOTALS[(which?.text.toUpperCase() ?? 'A') as keyof typeof TOTALS];
      return of && !extra ? { of, bytes: store.bytes()[of] } : undefined;
    },
  },
  SPEC: {
    usage: 'SPEC',
    help: 'show the commands and limits',
    run: (store) => ({ commands: commandHelp(false), limits: { ...store.limits } }),
  },
};

export function commandHelp(readOnly: boolean): string[] {
  return Object.values(COMMANDS)
    .filter(({ writes }) => !(readOnly && writes))
    .map(({ usage, help }) => `${usage}: ${help}`);
}

/** Runs one command, such as `P city Oslo 60`. A command that is refused changes nothing. */
export function runMemoryCommand(
  store: KeyValueStore,
  command: string,
  { value, readOnly = false }: { readonly value?: string; readonly readOnly?: boolean } = {},
): MemoryAnswer {
  const [first, ...words] = splitWords(command);
  const name = first?.text.toUpperCase() ?? '';
  const found = COMMANDS[name];
  if (!found || (readOnly && found.writes)) {
    const problem = found ? 'This tool only reads' : `There is no command "${cutText(name, 80)}"`;
    throw new AgentError('invalid_input', `${problem}. Use one of:\n${commandHelp(readOnly).join('\n')}`);
  }
  const answer = found.run(store, words, value);
  if (answer) return answer;
  throw new AgentError('invalid_input', `Nothing was done. Send one command, as ${found.usage}: ${found.help}.`);
}

function put(
  store: KeyValueStore,
  [key, ...rest]: readonly Word[],
  given: string | undefined,
): MemoryAnswer | undefined {
  // Models also send "value" empty or repeated beside a whole command, where `P count 42` must not mean 42 seconds.
  const inline = given === undefined || (rest[0] && (given === '' || given === rest[0].text));
  const value = inline ? rest.shift()?.text : given;
  const [ttl, extra] = rest;
  if (!key || value === undefined || extra || (ttl && (ttl.quoted || !/^\d+(\.\d+)?$/.test(ttl.text)))) return;
  const replaced = store.get(key.text) !== undefined;
  const { expiresAt } = store.put(key.text, value, ttl && Number(ttl.text));
  return { key: key.text, stored: true, replaced, ...expiry(expiresAt) };
}

function isMeta(word: Word | undefined): boolean {
  return word?.quoted === false && word.text.toUpperCase() === 'META';
}

function describe({ key, value, updatedAt, expiresAt }: KeyValueEntry): JsonObject {
  return { key, bytes: Buffer.byteLength(value), updated_at: new Date(updatedAt).toISOString(), ...expiry(expiresAt) };
}

function expiry(expiresAt: number | undefined): JsonObject {
  return expiresAt === undefined ? {} : { expires_in_seconds: Math.ceil((expiresAt - Date.now()) / 1000) };
}
