import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { AgentError, messageOf, validate } from '@x/agent-base';
import { z } from 'zod';
import { problemWith } from '../check.js';
import type { McpServerConfig } from '../options.js';
import { readText } from './read.js';
import { expand, type Variables } from './variables.js';

const scalar = z.union([z.string(), z.number(), z.boolean()], 'expected text').transform(String);
const pairs = z.record(z.string(), scalar.nullable()).nullish();
const text = z.string().nullish();
const TYPES = ['stdio', 'http', 'streamablehttp', 'sse'];

// Other keys are dropped. Among them is `autoApprove`: a file does not decide what runs unasked.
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
  oauth: z.object({ clientId: text, clientSecret: text, scope: text }).optional().catch(undefined),
  disabled: z.boolean().nullish(),
  enabled: z.boolean().nullish(),
});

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
    throw new AgentError('config', 'It needs either a `command` or a `url`.');
  }
  // A server that is switched off may lack its variables, and must not prompt for inputs.
  if (entry.disabled || entry.enabled === false) return { command: entry.command || '(remote)', disabled: true };

  const secrets: string[] = [];
  const fill: Fill = (value) => expand(value, variables, secrets);
  const config = isLocal ? await local(entry, fill, variables.workspaceFolder) : await remote(entry, fill);
  const problem = problemWith(config);
  if (problem) throw new AgentError('config', problem);
  return { ...config, secrets };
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
  return {
    url: (await fill(entry.url ?? '')).trim(),
    type: entry.type === 'sse' ? 'sse' : 'http',
    headers: await fillPairs(entry.headers, fill),
    oauth: entry.oauth && (await fillPairs(entry.oauth, fill)),
  };
}

/** One at a time, since an input may prompt the user. */
async function fillPairs(values: Entry['env'] | Entry['oauth'], fill: Fill): Promise<Record<string, string>> {
  const filled: [string, string][] = [];
  for (const [name, value] of Object.entries(values ?? {})) if (value != null) filled.push([name, await fill(value)]);
  return Object.fromEntries(filled);
}

async function readEnvFile(file: string): Promise<Record<string, string>> {
  try {
    return parseEnv(await readText(file)) as Record<string, string>;
  } catch (cause) {
    throw new AgentError('config', `Its \`envFile\` could not be read as UTF-8 text: ${messageOf(cause)}`);
  }
}
