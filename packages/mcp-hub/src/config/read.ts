import { homedir } from 'node:os';
import { basename, dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { AgentError, isRecord, messageOf } from '@x/agent-base';
import type { ParseError } from 'jsonc-parser';
import type { McpServerConfig } from '../options.js';
import { readText } from './read-text.js';
import type { Variables } from './variables.js';

/** An entry of `inputs` in a VS Code file. */
export interface McpInput {
  readonly id: string;
  readonly description?: string;
  readonly password?: boolean;
  readonly default?: string;
}

/** Where the variables of a config file get their values. */
export interface McpConfigOptions {
  /** Default `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** The values of VS Code's inputs by id, or a function that is asked once for each. */
  readonly inputs?:
    | Readonly<Record<string, string>>
    | ((input: McpInput) => string | undefined | Promise<string | undefined>);
  /** Where local servers run. Default: the project that holds the file, or else the current directory. */
  readonly workspaceFolder?: string;
}

/** A config file's servers, with their variables filled in, and what is wrong with each of the others. */
export interface McpConfig {
  readonly servers: Readonly<Record<string, McpServerConfig>>;
  readonly problems: Readonly<Record<string, string>>;
}

/** Reads a file of Claude Desktop, Claude Code, Cursor or VS Code. It starts nothing and connects to nothing. */
export async function readMcpConfig(path: string | URL, options: McpConfigOptions = {}): Promise<McpConfig> {
  const file = path instanceof URL ? fileURLToPath(path) : resolve(path);
  const root = await parse(file);
  const entries = root.mcpServers ?? root.servers ?? (Object.keys(root).length === 0 ? {} : undefined);
  // Claude Desktop keeps other settings in its file, and may have no servers yet.
  const isDesktop = basename(file) === 'claude_desktop_config.json';
  if (!isRecord(entries) && !(isDesktop && entries === undefined)) {
    throw new AgentError('config', `${file} needs an object of servers under "mcpServers" or "servers".`);
  }
  if (root.mcpServers && root.servers) {
    throw new AgentError('config', `${file} has both "mcpServers" and "servers". Move all servers under one of them.`);
  }
  const inEditorFolder = ['.vscode', '.cursor'].includes(basename(dirname(file)));
  const project = inEditorFolder ? dirname(dirname(file)) : dirname(file);
  const isGlobal = isDesktop || (inEditorFolder && project === homedir());
  const variables: Variables = {
    syntax: isDesktop ? 'none' : inEditorFolder ? 'editor' : 'all',
    env: options.env ?? process.env,
    workspaceFolder: resolve(options.workspaceFolder ?? (isGlobal ? '.' : project)),
    input: inputReader(root.inputs, options.inputs),
  };

  const { toServerConfig } = await import('./entry.js');
  const servers: [string, McpServerConfig][] = [];
  const problems: [string, string][] = [];
  for (const [name, entry] of Object.entries(entries ?? {})) {
    try {
      servers.push([name, await toServerConfig(entry, variables)]);
    } catch (thrown) {
      problems.push([name, `${file}: ${messageOf(thrown)}`]);
    }
  }
  return { servers: Object.fromEntries(servers), problems: Object.fromEntries(problems) };
}

async function parse(file: string): Promise<Record<string, unknown>> {
  const text = await readText(file).catch((cause) => {
    throw new AgentError('config', `Could not read ${file} as UTF-8 text: ${messageOf(cause)}`, { cause });
  });
  const { getNodeValue, parseTree, printParseErrorCode } = await import('jsonc-parser');
  const errors: ParseError[] = [];
  let root: unknown;
  try {
    const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    root = tree ? getNodeValue(tree) : {};
  } catch (cause) {
    throw new AgentError('config', `${file} is nested too deeply to be read.`, { cause });
  }
  if (errors[0]) {
    const lines = text.slice(0, errors[0].offset).split(/\r\n?|\n/);
    const place = `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
    const problem = printParseErrorCode(errors[0].error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw new AgentError('config', `${file} is not valid JSON: ${problem} at ${place}.`);
  }
  if (!isRecord(root)) throw new AgentError('config', `${file} must hold a JSON object.`);
  return root;
}

function inputReader(declared: unknown, given: McpConfigOptions['inputs']): Variables['input'] {
  const values = new Map<string, string | undefined>();
  return async (id) => {
    const input: McpInput = (Array.isArray(declared) && declared.find((each) => each?.id === id)) || { id };
    if (!values.has(id))
      values.set(id, (typeof given === 'function' ? await given(input) : given?.[id]) ?? input.default);
    return { value: values.get(id), password: input.password };
  };
}
