import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../../../scripts/install-and-build.mjs';

const CONSUMERS = join(import.meta.dirname, 'consumers');
const HELPERS = ['call.ts', 'serve.ts'];
/** Not in the meta package. */
const STANDALONE = ['ai-sdk', 'node-kit', 'temporal'];

/** Nothing of the caller's, such as an API key or a NODE_PATH, reaches an installed package. */
const bare = (folder: string) => ({
  PATH: process.env.PATH,
  HOME: join(folder, 'home'),
  TEMPORAL_ADDRESS: process.env.TEMPORAL_ADDRESS,
  MCP_SERVER: join(root, 'packages/mcp-hub/node_modules/@modelcontextprotocol/server-everything/dist/index.js'),
});

export async function run(cwd: string, [program = '', ...args]: string[], env: NodeJS.ProcessEnv = process.env) {
  const { stdout, stderr } = await promisify(execFile)(program, args, { cwd, env, maxBuffer: Infinity }).catch(
    (error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)),
  );
  return stdout + stderr;
}

/** Makes an empty project outside the checkout. */
export function newProject(name: string, fields = {}) {
  const folder = mkdtempSync(join(String(process.env.PROJECTS_DIR), `${name}-`));
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module', ...fields }));
  return folder;
}

/** Makes a git repository of the checkout's files as they are now, committed or not. */
export async function copyRepository() {
  const folder = newProject('repository');
  const files = await run(root, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of files.split('\0')) {
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(folder, file));
  }
  const git = (...args: string[]) =>
    run(folder, ['git', '-c', 'user.name=ci', '-c', 'user.email=ci@localhost', ...args]);
  await git('init', '--initial-branch=main');
  await git('add', '.');
  await git('commit', '--quiet', '--no-gpg-sign', '-m', 'Snapshot');
  return folder;
}

/** Compiles and runs a package's consumer. The meta package gets those of all its parts, with only the imports changed. */
export async function useLibrary(folder: string, name: string) {
  const isMeta = name === 'agent-works';
  const all = readdirSync(CONSUMERS).filter((file) => !HELPERS.includes(file));
  const files = isMeta ? all.filter((file) => !STANDALONE.includes(file.slice(0, -3))) : [`${name}.ts`];
  for (const file of [...files, ...HELPERS]) {
    const source = readFileSync(join(CONSUMERS, file), 'utf8');
    writeFileSync(join(folder, file), isMeta ? source.replace(/'@x\/[\w-]+/g, "'@x/agent-works") : source);
  }
  const compilerOptions = {
    // The declarations of `ai` need types that it does not install.
    ...{ strict: true, skipLibCheck: name === 'ai-sdk' },
    ...{ module: 'nodenext', target: 'es2023', lib: ['es2023'] },
    ...{ types: ['node'], typeRoots: [join(folder, 'types')] },
  };
  mkdirSync(join(folder, 'types'));
  symlinkSync(join(root, 'node_modules/@types/node'), join(folder, 'types/node'));
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }));
  await run(folder, ['node', join(root, 'node_modules/typescript/bin/tsc')]);

  // `ai` 7 needs Node 22.
  const node = name === 'ai-sdk' ? String(process.env.NODE_24) : 'node';
  for (const file of files) await run(folder, [node, file.replace(/ts$/, 'js')], bare(folder));
}

const AGENT = `
import { scriptedModel } from '@x/agent-base/testing';
import { defineAgent } from '@x/cli';
import { fsTools } from '@x/tools-fs';

const search = { calls: [{ name: 'search_files', args: { pattern: 'Osl.', glob: '*.txt' } }] };
const model = scriptedModel([search, ({ messages }) => JSON.stringify(messages.at(-1))]);
export default defineAgent({ model, instructions: 'Search.', tools: fsTools({ root: '.' }) });
`;

/** Runs the installed command: its tour, then a user's own agent in a folder that has installed nothing. */
export async function useCommand(folder: string) {
  const own = newProject('own');
  const command = (...args: string[]) =>
    run(own, [join(folder, 'node_modules/.bin/agent-works'), ...args], bare(folder));
  const tour = await command('Hello');
  mkdirSync(join(own, 'agents'));
  writeFileSync(join(own, 'agents/finder.ts'), AGENT);
  writeFileSync(join(own, 'notes.txt'), 'We meet in Oslo.');
  await command('trust');
  return { tour, answer: await command('finder', 'Where?') };
}
