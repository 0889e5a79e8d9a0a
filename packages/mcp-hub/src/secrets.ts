import { unescape as decode } from 'node:querystring';
import { createRedactor, isSecretName, type Redactor, secretsIn } from '@x/agent-base/kit';
import { networkSettings } from './environment.js';
import type { McpServerConfig } from './options.js';

const PUBLIC_NAME = /^(HOME|PATH|PWD|USER|SHELL|TMPDIR|NODE_ENV|USERPROFILE|APPDATA|Accept|Content-Type)$/i;
/** As a flag or a URL's parameter, a bare `key` is a credential. */
const KEY_NAME = /(?:^|[-_])key$/i;
/** A password such as `postgres` or `my_app` is also the name of things in real data. */
const PLAIN_WORD = /^[A-Z]?[a-z]{1,15}(?:[-_ ][a-z]{1,15})?$/;

type NamedValue = readonly [name: string, value: string];

/** The secrets of one server, and the means to take them out of a text. */
export interface Secrets {
  /** The values that are known to be credentials. */
  readonly known: ReadonlySet<string>;
  /** For successful results, where a wrong guess would rewrite real data: it hides `known`, but for plain words. */
  readonly data: Pick<Redactor, 'text' | 'json'>;
  add(secret: string | undefined): void;
  /** For errors and statuses: it hides every setting that may be a secret. */
  hide(text: string): string;
}

export function secretsOf(config: McpServerConfig): Secrets {
  const known = new Set<string>();
  const data = createRedactor();
  const errors = createRedactor({ secrets: possibleSecrets(config) });
  const add = (secret: string | undefined): void => {
    if (!secret) return;
    known.add(secret);
    errors.add(secret);
    if (!PLAIN_WORD.test(secret)) data.add(secret);
  };
  for (const secret of secretsOfServer(config)) add(secret);
  return { known, data, add, hide: errors.message };
}

/**
 * The credentials in a server's config: its `secrets`, its client secret, values under a name such as `API_KEY` or
 * `--token`, values with the shape of a well-known key, and the passwords and keys of URLs.
 */
export function secretsOfServer(config: McpServerConfig): string[] {
  const found = [
    ...(config.secrets ?? []),
    ...namedValuesOf(config).flatMap(([name, value]) => secretsIn(name, value)),
  ];
  if ('url' in config) found.push(config.oauth?.clientSecret ?? '', basicCredentials(new URL(config.url)) ?? '');
  return [...new Set(found.filter(Boolean))];
}

/** Whether a setting may hold a secret under a name that does not say so. Hiding `true` would garble messages. */
export function maybeSecret(name: string, value: string): boolean {
  return !PUBLIC_NAME.test(name) && value.length >= (KEY_NAME.test(name) ? 3 : 8);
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

function namedValuesOf(config: McpServerConfig): NamedValue[] {
  if ('url' in config) return [['url', config.url], ...Object.entries(config.headers ?? {})];
  return [...Object.entries({ ...networkSettings(config.env), ...config.env }), ...flagsOf(config.args ?? [])];
}

/** Each argument, under the name of the flag that it is the value of. */
function flagsOf(args: readonly string[]): NamedValue[] {
  return args.map((arg, index) => {
    const [, name, value = ''] = /^([\w-]+)(?:=|: ?(?!\/\/))(.+)$/s.exec(arg) ?? [];
    const before = args[index - 1] ?? '';
    if (/^-[\w-]+$/.test(before) && !arg.startsWith('-') && (!name || isSecretName(before))) return [before, arg];
    return name ? [name, value] : ['', arg];
  });
}

function* possibleSecrets(config: McpServerConfig): Generator<string> {
  yield* config.possibleSecrets ?? [];
  const flags = 'url' in config ? [] : flagsOf(config.args ?? []).filter(([name]) => KEY_NAME.test(name));
  const pairs = Object.entries(('url' in config ? config.headers : config.env) ?? {});
  for (const [name, value] of [...pairs, ...flags]) {
    if (maybeSecret(name, value)) yield* [value, value.replace(/^\w+ +(?=\S{8,}$)/, '')];
  }
  for (const [, value] of namedValuesOf(config)) yield* inUrl(value);
}

function* inUrl(text: string): Generator<string> {
  if (!text.includes('://') || !URL.canParse(text)) return;
  const { username, password, pathname, searchParams } = new URL(text);
  if (!password && maybeSecret('user', username)) yield username;
  for (const [name, value] of searchParams) if (maybeSecret(name, value)) yield value;
  // Some hosts put the key in the path.
  yield* pathname.split('/').filter((segment) => segment.length >= 20 && /\d/.test(segment));
}
