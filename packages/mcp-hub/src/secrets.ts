import { unescape as decode } from 'node:querystring';
import type { McpServerConfig } from './options.js';

const SECRET_NAME = /key|token|secret|passw|pwd|credential|auth|cookie/i;
const PUBLIC_NAME = /^(HOME|PATH|PWD|USER|SHELL|TMPDIR|NODE_ENV|USERPROFILE|APPDATA|Accept|Content-Type)$/i;
/** The start of `"name": "value"`, as in JSON, or of `name=value`, as in a connection string. */
const SETTING = /"([\w-]+)"\s*:\s*"|(?<![\w-])([\w-]+)=/g;
const MASK = '[redacted]';

/** Whether a variable, header or parameter may hold a secret. Hiding values like `true` would garble messages. */
export function maybeSecret(name: string, value: string): boolean {
  return !PUBLIC_NAME.test(name) && value.length >= (SECRET_NAME.test(name) ? 3 : 8);
}

/** The secrets of one server, and the means to take them out of a text. */
export interface Secrets {
  add(secret: string | undefined): void;
  hide(text: string): string;
}

export function secretsOf(config: McpServerConfig | undefined): Secrets {
  const known = new Set<string>();
  let pattern: RegExp | undefined;
  const add = (secret: string | undefined): void => {
    if (!secret) return;
    // A server may repeat it in a URL or in JSON.
    known.add(secret).add(encodeURIComponent(secret.toWellFormed())).add(JSON.stringify(secret).slice(1, -1));
    pattern = undefined;
  };
  if (config) for (const secret of find(config)) add(secret);
  return {
    add,
    hide(text) {
      if (known.size === 0) return text;
      const longestFirst = (): string[] => [...known].sort((a, b) => b.length - a.length);
      pattern ??= new RegExp(longestFirst().map(literal).join('|'), 'g');
      return text.replace(pattern, MASK);
    },
  };
}

/** A server's command line or URL, for people. */
export function targetOf(config: McpServerConfig): string {
  if ('command' in config) return [config.command, ...(config.args ?? [])].join(' ');
  const { origin, pathname } = new URL(config.url);
  return origin + pathname;
}

/** A URL's user and password, as an Authorization header holds them. */
export function basicCredentials({ username, password }: URL): string | undefined {
  return username || password ? Buffer.from(decode(`${username}:${password}`)).toString('base64') : undefined;
}

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

function* find(config: McpServerConfig): Generator<string | undefined> {
  yield* config.secrets ?? [];
  if ('url' in config) {
    yield config.oauth?.clientSecret;
    yield* inUrl(config.url);
    yield basicCredentials(new URL(config.url));
    yield* inPairs(Object.entries(config.headers ?? {}));
    return;
  }
  yield* inPairs(Object.entries(config.env ?? {}));
  const { args = [] } = config;
  for (const [index, arg] of args.entries()) {
    const before = args[index - 1] ?? '';
    const [, name = '', value = ''] = /^([\w-]+)(?:=|: ?)(.+)$/s.exec(arg) ?? [];
    if (SECRET_NAME.test(name)) yield* inPairs([[name, value]]);
    if (/^-[\w-]+$/.test(before) && SECRET_NAME.test(before) && !arg.startsWith('-')) yield* inPairs([[before, arg]]);
    yield* inUrl(arg.replace(/^-[\w-]+=/, ''));
    yield* inSettings(arg);
  }
}

function* inPairs(pairs: Iterable<[string, string]>): Generator<string> {
  for (const [name, value] of pairs) {
    if (!maybeSecret(name, value)) continue;
    yield* withAndWithoutScheme(value);
    yield* inUrl(value);
    yield* inSettings(value);
  }
}

/** One argument or variable may hold several settings. */
function* inSettings(text: string): Generator<string> {
  for (const { 0: start, 1: quoted, 2: plain, index } of text.matchAll(SETTING)) {
    const name = quoted ?? plain ?? '';
    if (!SECRET_NAME.test(name)) continue;
    const [value = ''] = (quoted ? /^(?:[^"\\]|\\.)*/ : /^[^;&\s]*/).exec(text.slice(index + start.length)) ?? [];
    if (maybeSecret(name, value)) yield* withAndWithoutScheme(value);
  }
}

function withAndWithoutScheme(value: string): string[] {
  return [value, value.replace(/^(Bearer|Basic|Token) +/i, '')];
}

function* inUrl(text: string): Generator<string> {
  if (!text.includes('://') || !URL.canParse(text)) return;
  const { username, password, pathname, searchParams } = new URL(text);
  yield decode(password);
  yield password || (maybeSecret('user', username) ? username : '');
  yield* [...searchParams].filter(([name, value]) => maybeSecret(name, value)).map(([, value]) => value);
  // Some hosts put the key in the path.
  yield* pathname.split('/').filter((segment) => segment.length >= 20 && /\d/.test(segment));
}
