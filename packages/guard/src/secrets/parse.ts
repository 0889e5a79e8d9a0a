import { basename } from 'node:path';
import { createRedactor, isSecretFile, isSecretName, secretsIn, tryParseJson } from '@x/agent-base/kit';

/** Variables by name. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** A value to mask, and the name that its mark shows. */
export interface Secret {
  readonly name: string;
  readonly value: string;
  /** Code may hold the same text for other reasons, so it is masked only after its name and as a URL's password. */
  readonly isSetting?: boolean;
  /** What stands before the value in its file, if that is not its name. */
  readonly after?: string;
}

/** A line of a .env, INI, TOML or YAML file, also one that is commented out. */
const LINE =
  /^[ \t#;-]*(?:export +)?(?:\/\/\S{1,200}:)?([\w.-]{1,100})[ \t]*(?:=|:[ \t])[ \t]*(?:"((?:[^"\\]|\\.){0,20000})"|'([^']*)'|`([^`]*)`|(.*))/gm;
/** A field of JSON, or a flag and its value in a list of arguments. */
const FIELD = /"(?:([\w.-]{1,100})"\s*:|(--[\w-]{1,100})"\s*,)\s*"((?:[^"\\]|\\.){1,20000})"/g;
/** An item of a list in YAML, JSON or TOML, which has no name of its own. */
const ITEM = /(?:^[ \t]*- +["']?|[[,]\s{0,80}["'])([^\s"':]{8,2000})(?=["']\s{0,80}[,\]]|["']?[ \t]*(?:#|$))/gm;
/** A key in a file of its own, or one line of a longer key. */
const TOKEN_LINE = /^[ \t]*([\w+/.-]{16,20000}={0,2})[ \t]*$/gm;
const VARIABLE = /\$\{(?:env:)?(\w+)/g;
const PGPASS_LINE = /^(?:[^:\n]*:){3}([^:\n]*):(.+)/gm;
const NETRC_PASSWORD = /(?<!\S)(password)\s+"?([^\s"]+)/g;
/** In an MCP configuration, these are the names of variables and headers. */
const VARIABLE_OR_HEADER = /^(?:[A-Z\d_]+$|[Xx]-)/;
/** One word with a symbol that names and addresses do not have. */
const PASSWORD_LIKE = /^(?!.*:\/\/|.*\$[{(A-Z])(?=.*[A-Za-z])(?=.*[!#$%^&])\S+$/;
const PUBLIC_BLOCK = /-----BEGIN (?:CERTIFICATE|PUBLIC KEY)-----[^-]*/g;
const WORD_OR_UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[A-Za-z\d]+/g;
/** What code and documents repeat: a short value, a word, a small number, a path or a local address. */
const ORDINARY =
  /^(?:.{0,7}|[A-Za-z]{1,12}|\d*\.[\d.]*|[~.]{0,2}\/.*\..*|\w+:\/\/(?:localhost|127\.0\.0\.1)\b.*|(?:\w+ )?\$\{.*\})$/s;
/** A larger file, such as Terraform's state, is full of ids that only look like keys. */
const MAX_SETTINGS_CHARS = 64_000;
const MAX_SETTING = 2000;

/** The secrets in the text of a secret file or of an MCP configuration. */
export function secretsInFile(path: string, content: string, env: Environment): Secret[] {
  const text = content.replace(/\r\n?/g, '\n').replace(PUBLIC_BLOCK, '');
  const file = basename(path).replace(/[^\w.-]/g, '_');
  const isSmall = text.length <= MAX_SETTINGS_CHARS;
  const found: Secret[] = [];
  const add = (name: string, values: readonly string[]): void => {
    // Tools show a long value line by line, with something in front of each.
    const lines = values.flatMap((value) => value.split(/\n|\\n/).filter((line) => /^\S{16}\S*$/.test(line)));
    for (const value of [...values, ...lines]) found.push({ name, value });
  };
  const settings = new Set<string>();
  const isKeptSecret = isSecretFile(path);
  // Terraform's variables and Yarn's settings are mostly ids and names, which the model needs.
  const takesUnnamed = isSmall && (isKeptSecret || file.includes('.json'));
  const addUnnamed = (name: string, value: string): void => {
    settings.add(value);
    if (!takesUnnamed || ORDINARY.test(value)) return;
    add(name, PASSWORD_LIKE.test(value) ? [value] : randomWords(value));
    if (value.length > MAX_SETTING) return;
    if (isKeptSecret || VARIABLE_OR_HEADER.test(name)) found.push({ name, value, isSetting: true });
  };

  for (const [, name = '', double, single, backtick, bare = ''] of text.matchAll(LINE)) {
    const value = double ?? single ?? backtick ?? bare.replace(/\s#.*/, '').trim();
    const named = [...secretsIn(name, value), ...(double ? secretsIn(name, unescaped(double)) : [])];
    if (named.length > 0) add(name, named);
    else addUnnamed(name, value);
  }
  for (const [, field, flag = '', value = ''] of text.matchAll(FIELD)) {
    const name = field ?? flag.slice(2);
    // In `"Authorization": "Bearer ${TRACKER}"`, the field tells what the variable's own name does not.
    for (const [, variable = ''] of isSecretName(name) ? value.matchAll(VARIABLE) : [])
      add(variable, [env[variable] ?? '']);
    const named = secretsIn(name, unescaped(value));
    if (named.length > 0) add(name, named);
    else addUnnamed(name, value);
  }
  for (const [, item = ''] of isKeptSecret ? text.matchAll(ITEM) : []) addUnnamed(file, item);
  for (const [, line = ''] of text.matchAll(TOKEN_LINE)) if (/\d|[a-z][A-Z]/.test(line)) add(file, [line]);
  const logins = file.includes('pgpass') ? PGPASS_LINE : file.includes('netrc') ? NETRC_PASSWORD : undefined;
  for (const [, after, value = ''] of logins ? text.matchAll(logins) : []) found.push({ name: file, value, after });

  // Whatever has no field of its own, as in .git-credentials.
  const places = createRedactor({ guess: true }).find(text);
  const guessed = places.map(([start, end]) => text.slice(start, end));
  add(
    file,
    guessed.filter((value) => /^[^\s[{]\S{5}\S*$/.test(value) && !value.includes('${')),
  );
  // In development the password is often the name of the user or the database.
  return found.map((one) =>
    settings.has(one.value) && /^[a-z]{1,12}$/.test(one.value) ? { ...one, isSetting: true } : one,
  );
}

/** Runs of letters and digits that no person would write, and UUIDs. */
function randomWords(value: string): string[] {
  const words = value.match(WORD_OR_UUID) ?? [];
  return words.filter((word) => word.length >= (/\d/.test(word) && /[A-Za-z]/.test(word) ? 12 : 20));
}

function unescaped(text: string): string {
  return (tryParseJson(`"${text}"`) as string | undefined) ?? text;
}
