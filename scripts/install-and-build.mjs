// Makes a checkout usable on a machine that has only Node. Says nothing on stdout, which belongs to the caller.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..');

/** Runs a program, and shows its output only if it fails, which ends this process. */
export function runQuietly(program, args, options) {
  // On Windows npm and npx are batch files, which only a shell can start.
  const shell = process.platform === 'win32';
  const words = shell ? args.map((word) => `"${word}"`) : args;
  const { status, error, stdout, stderr } = spawnSync(program, words, {
    stdio: ['ignore', 'pipe', 'pipe'],
    maxBuffer: Infinity,
    shell,
    ...options,
  });
  if (status === 0) return;
  console.error(`${program} ${args.join(' ')} failed:\n${error?.message ?? `${stdout}${stderr}`}`);
  process.exit(1);
}

/** Runs the pinned pnpm in the checkout. */
export function pnpm(...args) {
  const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  // Under `npm install -g` or NODE_ENV=production, the checkout still needs a local install with its build tools.
  // npm prepares a git URL with --force, which makes pnpm fetch the native code of every platform.
  const { npm_config_force, npm_config_global, npm_config_location, NODE_ENV, ...env } = process.env;
  runQuietly('npx', ['-y', packageManager, ...args], { cwd: root, env });
}

/** Installs the workspace and builds a package with what it needs, unless no file has changed since the last time. */
export function installAndBuild(packageName) {
  const stamp = join(root, 'node_modules', `.built-${encodeURIComponent(packageName).replaceAll('*', 'all')}`);
  const packages = readdirSync(join(root, 'packages')).map((name) => `packages/${name}`);
  const inEach = (...names) => packages.flatMap((folder) => names.map((name) => `${folder}/${name}`));
  const outputs = () => fingerprint(inEach('dist/index.js'));
  // Taken before the build, so that a file saved during it counts as changed.
  const inputs = fingerprint([
    ...['pnpm-lock.yaml', 'tsconfig.base.json', 'scripts/build.mjs', 'docs'],
    ...inEach('package.json', 'README.md', 'src'),
  ]);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === inputs + outputs()) return;

  if (process.stderr.isTTY) console.error('Installing and building…');
  pnpm('install', '--frozen-lockfile', '--config.confirmModulesPurge=false');
  pnpm('run', 'build', `--filter=${packageName}`);
  writeFileSync(stamp, inputs + outputs());
}

/** The name, size and time of each file at or under these paths. */
function fingerprint(paths) {
  const describe = (path) => {
    const stats = statSync(`${root}/${path}`, { throwIfNoEntry: false });
    if (stats?.isDirectory()) return fingerprint(readdirSync(`${root}/${path}`).map((name) => `${path}/${name}`));
    return `${path} ${stats?.size} ${stats?.mtimeMs}\n`;
  };
  return paths.map(describe).join('');
}
