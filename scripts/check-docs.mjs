// Compiles every TypeScript block in the docs, each as a module of its own. Usage: check-docs.mjs [FILE.md ...]
// With no argument it also checks every link, and that the manual's index lists every page.
import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { brokenLinksOf, linksOf } from './links.mjs';

const root = resolve(import.meta.dirname, '..');
const list = (folder) => (existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []);
const packages = list(join(root, 'packages')).filter((folder) => existsSync(join(folder, 'package.json')));
const everyPage = [
  ...list(root),
  ...list(join(root, 'docs')),
  ...packages.flatMap(list),
  ...list(join(root, 'examples')),
];
const pages = process.argv.length > 2 ? process.argv.slice(2) : everyPage.filter((file) => file.endsWith('.md'));

mkdirSync(join(root, '.cache'), { recursive: true });
const scratch = mkdtempSync(join(root, '.cache/docs-'));

function link(name, target) {
  const path = join(scratch, 'node_modules', name);
  if (existsSync(path) || !existsSync(target)) return;
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path, 'junction');
}

// A sample may import any of our packages, and any library that one of them has.
for (const folder of [...packages, join(root, 'examples')].filter((one) => existsSync(join(one, 'package.json')))) {
  const { name, dependencies, devDependencies } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  link(name, folder);
  for (const library of Object.keys({ ...dependencies, ...devDependencies }))
    link(library, join(folder, 'node_modules', library));
}

const origins = [];
for (const page of pages) {
  const text = readFileSync(page, 'utf8');
  for (const { 1: extension, 2: code, index } of text.matchAll(/^```(tsx?)\n(.*?)^```/gms)) {
    // Empty lines in front make the compiler's line numbers those of the page.
    const padding = text.slice(0, index).replace(/[^\n]/g, '');
    writeFileSync(join(scratch, `sample-${origins.length}.${extension}`), `${padding}\n${code}export {};\n`);
    origins.push(page);
    // A sample that begins with a file's name, as the tutorial's do, can be imported under that name.
    const name = /^\/\/ ([\w-]+\.ts)\n/.exec(code)?.[1];
    if (name) writeFileSync(join(scratch, name), code);
  }
}

const compilerOptions = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  jsx: 'react-jsx',
  module: 'nodenext',
  target: 'es2023',
  types: ['node'],
};
writeFileSync(join(scratch, 'package.json'), '{ "type": "module" }');
writeFileSync(join(scratch, 'tsconfig.json'), JSON.stringify({ compilerOptions, include: ['sample-*'] }));
const tsc = join(root, 'node_modules/typescript/bin/tsc');
const { status, stdout } = spawnSync(process.execPath, [tsc], { cwd: scratch, encoding: 'utf8' });
rmSync(scratch, { recursive: true });

process.stdout.write(stdout.replace(/sample-(\d+)\.tsx?/g, (_, n) => origins[n]));
if (status === 0) console.log(`${origins.length} samples compile.`);

const problems = [];
if (process.argv.length === 2) {
  const index = join(root, 'docs/README.md');
  const listed = [index, ...linksOf(index).map(({ file }) => file)];
  for (const page of pages) {
    for (const link of brokenLinksOf(page)) problems.push(`${page}: the link to ${link} is broken.`);
    if (dirname(page) === dirname(index) && !listed.includes(page)) problems.push(`${index} does not list ${page}.`);
  }
}
for (const problem of problems) console.log(problem);
process.exitCode = problems.length > 0 ? 1 : (status ?? 1);
