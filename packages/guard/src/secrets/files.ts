import { type Dirent, readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { isSecretFile } from '@x/agent-base/kit';
import { type Environment, type Secret, secretsInFile } from './parse.js';

/** The nearest folders are watched, so that starting in a home directory stays quick. */
const MAX_FOLDERS = 5000;
const MAX_FILE_BYTES = 4_000_000;
/** Folders of other people's code and of build output, whose keys are test data. */
const SKIPPED = /^(?:node_modules|\.git|\.hg|\.?venv|site-packages|__pycache__|\.cache|\.next|\.turbo|target|vendor)$/;
/** Files that the tools may read and edit, but that often hold a secret: MCP configurations, Terraform's variables and the like. */
const CONFIG =
  /^(?:\.?mcp(?:_config)?|claude_desktop_config|\.claude)\.json|\.tfvars$|^(?:token\.json|wp-config\.php|\.yarnrc\.yml)$/i;
const ENV_FILE = /"envFile"\s*:\s*"(?:\$\{workspaceFolder\}\/)?([^"]+)"/g;
/** A file system's clock is coarse, so a change this recent may be followed by another with the same time. */
const SETTLE_MS = 50;
/** A path in a command, or at the start of a line of `grep`. */
const PATH = /[\w~.#$/@{}+-]+/g;
const PATH_HINT = /\.|id_|netrc|config|credentials/i;

/** The secret files in and under some folders, as they are now. */
export interface SecretFiles {
  /** Gives the secrets of the files that are new or have changed, and of any secret file that `text` names. */
  changes(text: string): Secret[];
}

/**
 * Looks at the time of each folder and file, and reads only those that have changed. A watcher would report a change
 * too late for the call that made it. The calls are synchronous, since thousands of awaited ones take ten times as long.
 */
export function secretFiles(roots: readonly string[], env: Environment): SecretFiles {
  const folders = new Map<string, string | undefined>(roots.map((root) => [root, undefined]));
  const files = new Map<string, string | undefined>();
  const watch = (path: string): void => void files.set(path, files.get(path));

  function list(folder: string): void {
    for (const entry of attempt<Dirent[]>(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      const path = join(folder, entry.name);
      if (!entry.isDirectory()) {
        if (holdsSecrets(join(basename(folder), entry.name))) watch(path);
      } else if (!SKIPPED.test(entry.name) && !folders.has(path) && folders.size < MAX_FOLDERS) {
        folders.set(path, undefined);
      }
    }
  }

  function watchNamed(text: string): void {
    for (const word of new Set(text.match(PATH))) {
      if (!PATH_HINT.test(word) || !holdsSecrets(word)) continue;
      const path = word.replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/)/, homedir());
      for (const file of roots.map((root) => resolve(root, path))) if (statOf(file)?.isFile()) watch(file);
    }
  }

  function read(path: string): Secret[] {
    const bytes = attempt(() => readFileSync(path));
    // PowerShell's `>` writes UTF-16.
    const isWide = bytes?.[0] === 0xff && bytes[1] === 0xfe;
    if (!bytes || (!isWide && bytes.includes(0))) return [];
    const text = new TextDecoder(isWide ? 'utf-16le' : 'utf-8').decode(bytes);
    for (const [, file = ''] of text.matchAll(ENV_FILE)) watch(resolve(dirname(path), file));
    const secrets = secretsInFile(path, text, env);
    // `cat` shows such a file with a NUL after each letter.
    const asPrinted = (secret: Secret): Secret => ({ name: secret.name, value: [...secret.value].join('\0') });
    return isWide ? [...secrets, ...secrets.map(asPrinted)] : secrets;
  }

  return {
    changes(text) {
      // A map visits the entries that are added on the way, so this goes through new folders breadth first.
      for (const folder of folders.keys()) if (changed(folders, folder)) list(folder);
      watchNamed(text);
      const found: Secret[][] = [];
      for (const path of files.keys()) {
        const stats = changed(files, path);
        if (stats?.isFile() && stats.size <= MAX_FILE_BYTES) found.push(read(path));
      }
      return found.flat();
    },
  };
}

function holdsSecrets(path: string): boolean {
  return CONFIG.test(basename(path)) || isSecretFile(path);
}

/** A path's status if that differs from the one in `seen`, which it then replaces. */
function changed(seen: Map<string, string | undefined>, path: string): Stats | undefined {
  const stats = statOf(path);
  const stamp = stats && `${stats.ino}:${stats.size}:${stats.ctimeMs}`;
  if (!stats || stamp === seen.get(path)) return undefined;
  seen.set(path, Date.now() - stats.ctimeMs > SETTLE_MS ? stamp : undefined);
  return stats;
}

function statOf(path: string): Stats | undefined {
  return attempt(() => statSync(path, { throwIfNoEntry: false }));
}

/** What this process cannot read, its tools cannot read either. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
