import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, extname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isInside, sha256 } from '@x/node-kit';
import { userHome } from '../state/home.js';
import { findModules } from './modules.js';
import { findUp, type Project, statOf } from './project.js';

export const MCP_FILE = '.mcp.json';
/** As `skillDirectories` has them. Known here, so that a folder without skills does not load their package. */
export const SKILL_FOLDERS = ['.claude/skills', '.agents/skills'];

const JAVASCRIPT = /\.[cm]?[jt]sx?$/;
const OTHER_SCRIPT = /\.(?:py|rb|sh|bash|php|pl|go|jar|wasm|node)$/;
const IMPORT = /\b(?:from|import|require)\s{0,20}\(?\s{0,20}["'`]([^"'`\n]{1,500})["'`]/g;
const ENDINGS = ['.js', '.ts', '.mjs', '.mts', '.cjs', '.cts', '.jsx', '.tsx', '.json'];
const PACKAGE_RUNNER = /"(?:npm|pnpm|yarn|bun)"/;
const MAX_WALKED = 10_000;
/** A larger file is known by its size and time. */
const MAX_DIGESTED_BYTES = 20_000_000;

/** The files that run once a folder is trusted, each with a digest of what it holds. */
export type Code = Readonly<Record<string, string>>;

/** The files that a person should read before they trust the folder, as paths from it. */
export function needsTrust(project: Project): string[] {
  const others = [...findUp(project, MCP_FILE), ...approvingSkills(project), ...skillsLinkedOut(project)];
  return [...others.map((path) => relative(project.root, path)), ...findModules(project).map(({ file }) => file)];
}

/**
 * Finds, without running any of it: the agents' modules, `.mcp.json` and the scripts that it names, what those import
 * from the repository, and the skills that approve tools.
 */
export function codeOf(project: Project): Code {
  const modules = findModules(project).map(({ file }) => resolve(project.root, file));
  const configs = findUp(project, MCP_FILE);
  const files = new Set([
    ...modules,
    // A module can compute the name of what it imports.
    ...[...new Set(modules.map(dirname))].flatMap(filesUnder).filter((file) => JAVASCRIPT.test(file)),
    ...configs,
    ...configs.flatMap((config) => scriptsIn(config, project)),
    ...approvingSkills(project).map(dirname).flatMap(filesUnder),
  ]);
  const code: Record<string, string> = {};
  // A set visits the entries that are added on the way.
  for (const file of files) {
    const bytes = bytesOf(file);
    code[file] = bytes ? sha256(bytes) : `${statOf(file)?.size}:${statOf(file)?.mtimeMs}`;
    if (!bytes || !JAVASCRIPT.test(file)) continue;
    const real = realpathSync.native(file);
    // A package's entry shows that it was replaced, and its thousands of other files would slow each start.
    if (real.split(sep).includes('node_modules')) continue;
    for (const [, name = ''] of bytes.toString().matchAll(IMPORT)) {
      for (const imported of importedBy(real, name, project)) files.add(imported);
    }
  }
  return code;
}

function importedBy(file: string, name: string, { folders: [top] }: Project): string[] {
  if (name.startsWith('.') || isAbsolute(name)) {
    const path = resolve(dirname(file), name);
    const stems = [path, path.replace(JAVASCRIPT, ''), join(path, 'index')];
    return [path, ...stems.flatMap((stem) => ENDINGS.map((ending) => stem + ending))].filter(isFile);
  }
  try {
    const entry = createRequire(file).resolve(name);
    return isAbsolute(entry) && isInside(top, entry) ? [entry] : [];
  } catch {
    return [];
  }
}

/** Goes by the words of the file, since reading it as a configuration would already act on its `envFile`. */
function scriptsIn(config: string, { folders: [top] }: Project): string[] {
  const text = bytesOf(config)?.toString() ?? '';
  const words = [...text.matchAll(/"((?:[^"\\]|\\.){1,4000})"/g)]
    .flatMap(([, value = '']) => [value, ...value.split(/[\s=]/)])
    .map((word) => word.replace(/^\$\{[^}]*\}\//, ''));
  const base = dirname(config);
  const cwds = [...text.matchAll(/"cwd"\s*:\s*"(?:\$\{[^}]*\}\/)?([^"]+)"/g)].map(([, cwd = '']) => resolve(base, cwd));
  // `python -m a.b` names a/b.py or a/b/__main__.py.
  const modules = [...text.matchAll(/-m(?:"\s*,\s*"| )([\w.]+)/g)].map(([, name = '']) => name.replaceAll('.', '/'));
  const names = [
    ...words,
    ...modules.flatMap((name) => [`${name}.py`, `${name}/__main__.py`]),
    ...(PACKAGE_RUNNER.test(text) ? ['package.json'] : []),
  ];
  const named = new Set([base, ...cwds].flatMap((folder) => names.map((name) => resolve(folder, name))));
  return [...named]
    .filter((file) => isInside(top, file) && isFile(file))
    .flatMap((file) => {
      // Only JavaScript's imports are followed, so another language's script stands for its neighbours too.
      if (OTHER_SCRIPT.test(file)) return filesIn(dirname(file)).filter((other) => extname(other) === extname(file));
      const isProgram = extname(file) === '' && ((statOf(file)?.mode ?? 0) & 0o111) !== 0;
      return isProgram || JAVASCRIPT.test(file) || file.endsWith(`${sep}package.json`) ? file : [];
    });
}

/** The project's folders of skills, the nearest last. Those of the home directory are the user's own. */
export function skillFoldersOf({ folders }: Project, home = userHome(), withMissing = false): string[] {
  const own = statOf(home) && realpathSync.native(home);
  const bases = folders.filter((folder) => folder !== own);
  return bases
    .flatMap((base) => SKILL_FOLDERS.map((name) => join(base, name)))
    .filter((path) => withMissing || statOf(path));
}

/** Skills that link out of the repository load only once it is trusted. */
function skillsLinkedOut(project: Project): string[] {
  const leadsOut = (path: string): boolean =>
    !!statOf(path) && !isInside(project.folders[0], realpathSync.native(path));
  return skillFoldersOf(project).flatMap((folder) => (leadsOut(folder) ? folder : filesIn(folder).filter(leadsOut)));
}

/** In a trusted folder, a skill's `allowed-tools` let commands run unasked. */
function approvingSkills(project: Project): string[] {
  const files = skillFoldersOf(project).flatMap(filesUnder);
  const approves = (file: string): boolean => /(?<!dis)allowed.tools/i.test(bytesOf(file)?.toString() ?? '');
  return files.filter((file) => /(?:skill\.md|\.ya?ml)$/i.test(file) && approves(file));
}

function filesIn(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** Follows links, and visits each folder once. */
function filesUnder(top: string): string[] {
  const paths = [top];
  const visited = new Set<string>();
  for (const path of paths) {
    const stats = statOf(path);
    if (!stats?.isDirectory() || paths.length > MAX_WALKED || /[\\/](?:node_modules|\.git|__pycache__)$/.test(path))
      continue;
    if (!visited.has(`${stats.dev}:${stats.ino}`)) for (const inner of filesIn(path)) paths.push(inner);
    visited.add(`${stats.dev}:${stats.ino}`);
  }
  return paths.filter(isFile);
}

function isFile(path: string): boolean {
  return statOf(path)?.isFile() === true;
}

function bytesOf(file: string): Buffer | undefined {
  const stats = statOf(file);
  try {
    return stats?.isFile() && stats.size <= MAX_DIGESTED_BYTES ? readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}
