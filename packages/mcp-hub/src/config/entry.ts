import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { AgentError, isRecord, messageOf, validate } from '@x/agent-base';
import { z } from 'zod';
import { problemWith } from '../check.js';
import type { McpServerConfig } from '../options.js';
import { readText } from './read-text.js';
import { unappliedKeys } from './unapplied.js';
import { expand, type FoundSecrets, type Variables } from './variables.js';

const scalar = z.union([z.string(), z.number(), z.boolean()], 'expected text').transform(String);
const pairs = z.record(z.string(), scalar.nullable()).nullish();
const text = z.string().nullish();
const scopes = z.union([z.string(), z.array(z.string())], 'expected text or a list of texts').nullish();
const OAUTH = z.object({ clientId: text, clientSecret: text, scope: scopes, scopes });
/** Cursor's form of `oauth`. */
const AUTH = z.object({ CLIENT_ID: text, CLIENT_SECRET: text, scopes });
/** Some hosts write a switch or a name here, which `unappliedKeys` reports. */
const ifObject = (value: unknown): unknown => (isRecord(value) ? value : undefined);
const TYPES = ['stdio', 'http', 'streamablehttp', 'sse'];

const ENTRY = z.object({
  type: z
    .string()
    .transform((type) => type.toLowerCase().replace(/[-_ ]/g, ''))
    .refine((type) => TYPES.includes(type), 'expected stdio, http, streamable-http or sse')
    .nullish(),
  command: text,
  args: z.array(scalar).nullish(),
  env: pairs,
  envFile: text,
  cwd: text,
  url: text,
  headers: pairs,
  oauth: z.preprocess(ifObject, OAUTH.optional()).optional(),
  auth: z.preprocess(ifObject, AUTH.optional()).optional(),
  disabled: z.boolean().nullish(),
  enabled: z.boolean().nullish(),
});

const LOCAL_KEYS = ['command', 'args', 'env', 'envFile', 'cwd'];
const REMOTE_KEYS = [
  'url',
  'headers',
  ...Object.keys(OAUTH.shape).map((key) => `oauth.${key}`),
  ...Object.keys(AUTH.shape).map((key) => `auth.${key}`),
];

type Entry = z.infer<typeof ENTRY>;
type Fill = (text: string) => Promise<string>;

/** One entry of a config file as a server's config. Throws what is wrong with it. */
export async function toServerConfig(written: unknown, variables: Variables): Promise<McpServerConfig> {
  const checked = await validate(ENTRY, written);
  if (checked.issues) throw new AgentError('config', `${checked.issues.join('; ')}.`);
  for (const key of Object.keys(written as object)) {
    const meant = Object.keys(ENTRY.shape).find((known) => known !== key && known.toLowerCase() === key.toLowerCase());
    if (meant) throw new AgentError('config', `Write "${key}" as "${meant}".`);
  }
  const entry = checked.value;
  const isLocal = entry.type ? entry.type === 'stdio' : !entry.url;
  if (!entry.type && !entry.command === !entry.url) {
    throw new AgentError('config', 'A server needs either a `command` or a `url`.');
  }
  // A server that is switched off may lack its variables, and must not prompt for inputs.
  if (entry.disabled || entry.enabled === false) return { command: entry.command || '(remote)', disabled: true };

  const noted: FoundSecrets = { secrets: [], possibleSecrets: [] };
  const fill: Fill = (value) => expand(value, variables, noted);
  const config = isLocal ? await local(entry, fill, variables.workspaceFolder) : await remote(entry, fill);
  const problem = problemWith(config);
  if (problem) throw new AgentError('config', problem);
  const applied = isLocal ? LOCAL_KEYS : REMOTE_KEYS;
  return { ...config, ...noted, warnings: unappliedKeys(written as Record<string, unknown>, applied) };
}

async function local(entry: Entry, fill: Fill, workspaceFolder: string): Promise<McpServerConfig> {
  const fillPath: Fill = async (path) => (await fill(path)).replace(/^~(?=$|[/\\])/, homedir);
  const args: string[] = [];
  for (const arg of entry.args ?? []) args.push(await fillPath(arg));
  const fromFile = entry.envFile ? await readEnvFile(resolve(workspaceFolder, await fillPath(entry.envFile))) : {};
  return {
    command: (await fillPath(entry.command ?? '')).trim(),
    args,
    env: { ...fromFile, ...(await fillPairs(entry.env, fill)) },
    cwd: resolve(workspaceFolder, await fillPath(entry.cwd ?? '.')),
  };
}

async function remote(entry: Entry, fill: Fill): Promise<McpServerConfig> {
  const { oauth, auth } = entry;
  const scope = oauth?.scopes ?? oauth?.scope ?? auth?.scopes;
  const client = {
    clientId: oauth?.clientId ?? auth?.CLIENT_ID ?? null,
    clientSecret: oauth?.clientSecret ?? auth?.CLIENT_SECRET ?? null,
    scope: scope ? [scope].flat().join(' ') : null,
  };
  return {
    url: (await fill(entry.url ?? '')).trim(),
    type: entry.type === 'sse' ? 'sse' : 'http',
    headers: await fillPairs(entry.headers, fill),
    oauth: (oauth ?? auth) && (await fillPairs(client, fill)),
  };
}

/** One at a time, since an input may prompt the user. */
async function fillPairs(values: Entry['env'], fill: Fill): Promise<Record<string, string>> {
  const filled: [string, string][] = [];
  for (const [name, value] of Object.entries(values ?? {})) if (value != null) filled.push([name, await fill(value)]);
  return Object.fromEntries(filled);
}

async function readEnvFile(file: string): Promise<Record<string, string>> {
  try {
    return parseEnv(await readText(file)) as Record<string, string>;
  } catch (cause) {
    throw new AgentError('config', `The \`envFile\` could not be read as UTF-8 text: ${messageOf(cause)}`);
  }
}
