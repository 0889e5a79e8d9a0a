import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { PRIVATE_DIRECTORY, PRIVATE_FILE } from '@x/node-kit';

/** The bytes on disk are saved as they are, whatever the project's own attributes say. */
const ATTRIBUTES = '* -text -eol -filter -ident -working-tree-encoding\n';
const CONFIG = '[core]\nrepositoryformatversion = 0\nlooseCompression = 1\n';

/** Options of one command of git. */
interface GitCall {
  readonly index?: string;
  readonly input?: readonly string[];
  readonly signal?: AbortSignal;
}

/** Runs git with a repository of its own, and gives the output's NUL-separated fields. */
export type ShadowGit = (args: readonly string[], call?: GitCall) => Promise<string[]>;

/** Git for the files under `root`. It reads none of the user's settings, and never opens the user's repository. */
export function shadowGit(root: string, directory: string): ShadowGit {
  const { PATH, HOME, XDG_CONFIG_HOME } = process.env;
  const settings = { GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
  const env = { PATH, HOME, XDG_CONFIG_HOME, ...settings, GIT_DIR: directory, GIT_WORK_TREE: root };
  return (args, { index, input = [], signal } = {}) => {
    if (!existsSync(join(directory, 'HEAD'))) create(directory);
    const options = { cwd: root, env: { ...env, GIT_INDEX_FILE: index }, signal };
    return new Promise((resolve, reject) => {
      const git = execFile('git', args, { ...options, maxBuffer: 100_000_000 }, (error, stdout) =>
        error ? reject(error) : resolve(stdout.split('\0').slice(0, -1)),
      );
      git.stdin?.on('error', () => {}).end(input.map((path) => `${path}\0`).join(''));
    });
  };
}

function create(directory: string): void {
  for (const name of ['objects', 'refs', 'info'])
    mkdirSync(join(directory, name), { recursive: true, mode: PRIVATE_DIRECTORY });
  const files = { 'info/attributes': ATTRIBUTES, config: CONFIG, HEAD: 'ref: refs/heads/none\n' };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(directory, name), text, { mode: PRIVATE_FILE });
}
