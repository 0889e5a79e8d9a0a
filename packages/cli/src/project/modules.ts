import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, relative } from 'node:path';
import { AgentError, messageOf } from '@x/agent-base';
import { PRIVATE_DIRECTORY } from '@x/node-kit';
import type { Jiti } from 'jiti';
import { type AgentDefinition, defineAgent } from '../define-agent.js';
import { decodeText } from './decode.js';
import { findUp, type Project, statOf } from './project.js';

const MODULE = /^([a-z\d][\w-]{0,47})\.m?[jt]s$/i;
const MAX_MODULE_BYTES = 1_000_000;

/** What a module can import without the project installing it. */
export const PROVIDED = [
  ...['agent-base', 'agent-base/providers', 'agent-base/testing', 'cli', 'context', 'guard', 'mcp-hub', 'multi-agent'],
  ...['evals', 'sessions', 'skills', 'tools-bash', 'tools-calculator', 'tools-fs', 'tools-http', 'tools-scrape'],
]
  .map((name) => `@x/${name}`)
  .concat('zod');

export interface AgentModule {
  readonly name: string;
  /** From the project's root. */
  readonly file: string;
}

/**
 * Finds the modules in `agents/` that mention `defineAgent`, the nearest last, and runs none.
 * Others there are not the command's.
 */
export function findModules(project: Project): AgentModule[] {
  return findUp(project, 'agents').flatMap((folder) => modulesIn(folder, project.root));
}

function modulesIn(folder: string, root: string): AgentModule[] {
  if (!statOf(folder)?.isDirectory()) return [];
  return readdirSync(folder)
    .sort()
    .flatMap((entry) => {
      const name = MODULE.exec(entry)?.[1]?.toLowerCase();
      const stats = statOf(join(folder, entry));
      if (!name || !stats?.isFile() || stats.size > MAX_MODULE_BYTES) return [];
      return readFileSync(join(folder, entry)).includes('defineAgent')
        ? { name, file: relative(root, join(folder, entry)) }
        : [];
    });
}

const loaders = new WeakMap<Project, Promise<Jiti>>();

/** Runs a module. Only for a trusted project. */
export async function loadModule(project: Project, { name, file }: AgentModule): Promise<AgentDefinition> {
  try {
    const twin = findModules(project).find(
      (other) => other.name === name && other.file !== file && dirname(other.file) === dirname(file),
    );
    if (twin) throw new Error(`${twin.file} has the same name. Remove one of them.`);
    if (!loaders.has(project)) loaders.set(project, createLoader(project));
    const loader = (await loaders.get(project)) as Jiti;
    const path = join(project.root, file);
    const definition = defineAgent((await loader.import<{ default: AgentDefinition }>(path)).default);
    return { ...definition, instructions: definition.instructions ?? promptBeside(path) };
  } catch (cause) {
    const reason = messageOf(cause).replace(/\s*Require stack:.*/s, '. Install it in this folder.');
    throw new AgentError('config', `Could not load ${file}: ${reason}`);
  }
}

function promptBeside(module: string): string | undefined {
  const file = module.replace(/\.\w+$/, '.prompt.md');
  if (!statOf(file)) return undefined;
  return decodeText(readFileSync(file), basename(file)).replaceAll('\r\n', '\n').trim();
}

/** jiti reads TypeScript on every Node, and whatever the project's `type` is. */
export async function createLoader({ root, home }: Project): Promise<Jiti> {
  const { createJiti } = await import('jiti');
  // What a module logs must not get into an answer, the events or the MCP protocol.
  if (!process.stdout.isTTY) Object.assign(console, new console.Console(process.stderr));
  const from = join(root, 'agents', 'index.js');
  const resolve = (base: string, name: string): string | undefined => {
    try {
      return createRequire(base).resolve(name);
    } catch {
      return undefined;
    }
  };
  const missing = PROVIDED.filter((name) => !resolve(from, name));
  const alias = Object.fromEntries(missing.map((name) => [name, resolve(import.meta.url, name) ?? name]));
  const fsCache = join(home, 'cache', 'modules');
  mkdirSync(fsCache, { recursive: true, mode: PRIVATE_DIRECTORY });
  return createJiti(from, { alias, fsCache, interopDefault: false });
}
