// Builds the package in the current directory: types with tsc, code with esbuild.
// Each entry is bundled because Node pays about a millisecond for every module file it loads.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const { exports, bin = {}, inlinedDependencies = [] } = JSON.parse(readFileSync('package.json', 'utf8'));
const targets = [...Object.values(exports).flatMap((target) => target.default ?? []), ...Object.values(bin)];

// A library of many small files can be named in `inlinedDependencies`. The parts in use are then bundled too.
const externals = {
  name: 'externals',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^[^./]/ }, ({ path, importer, kind }) => {
      const isInlined = inlinedDependencies.includes(path) || packageFolderOf(importer);
      return isInlined || kind === 'entry-point' ? undefined : { path, external: true };
    }),
};

/** The folder of the installed library that a file belongs to, if any. This package may lie in `node_modules` itself. */
function packageFolderOf(file) {
  return /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(relative('.', file))?.[0];
}

const { metafile } = await build({
  entryPoints: targets
    .filter((file) => file.includes('dist/'))
    .map((file) => file.replace(/dist(.*)\.js$/, 'src$1.ts')),
  outdir: 'dist',
  outbase: 'src',
  bundle: true,
  splitting: true,
  plugins: [externals],
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  metafile: true,
});
for (const file of readdirSync('dist')) {
  if (file.endsWith('.js') && !(`dist/${file}` in metafile.outputs)) rmSync(`dist/${file}`);
}

const inlined = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs).map(packageFolderOf));
const licences = [...new Set(inlined)].filter(Boolean).map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  // For a library whose package leaves its licence out, the text is kept here.
  const kept = new URL(`notices/${name.replace('@', '').replace('/', '-')}.txt`, import.meta.url);
  const sources = files.length > 0 ? files.map((file) => `${folder}/${file}`) : [kept];
  const texts = sources.map((file) => readFileSync(file, 'utf8').trim());
  return [`# ${name} ${version} (${license})`, ...texts].join('\n\n');
});
// With "licence" in any file's name, pnpm would leave the repository's own licence out of the tarball.
if (licences.length > 0) writeFileSync('dist/THIRD-PARTY-NOTICES.md', `${licences.join('\n\n')}\n`);

const tsc = fileURLToPath(new URL('../node_modules/typescript/bin/tsc', import.meta.url));
const { status } = spawnSync(process.execPath, [tsc], { stdio: 'inherit' });
if (status !== 0) process.exit(status ?? 1);

// Users install only the declarations that a public entry reaches.
const reached = new Set(Object.values(exports).flatMap(({ types }) => (types ? resolve(types) : [])));
for (const file of reached) {
  for (const [, path] of readFileSync(file, 'utf8').matchAll(/(?:from |import\(?\s?)['"](\.[^'"]+)\.js['"]/g)) {
    reached.add(resolve(dirname(file), `${path}.d.ts`));
  }
}
for (const file of readdirSync('dist', { recursive: true })) {
  if (file.endsWith('.d.ts') && !reached.has(resolve('dist', file))) rmSync(`dist/${file}`);
}
