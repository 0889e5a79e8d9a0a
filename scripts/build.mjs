// Builds the package in the current directory: types with tsc, code with esbuild.
// Each entry is bundled because Node pays about a millisecond for every module file it loads.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const { exports, bin = {} } = JSON.parse(readFileSync('package.json', 'utf8'));
const targets = [...Object.values(exports).flatMap((target) => target.default ?? []), ...Object.values(bin)];

const { metafile } = await build({
  entryPoints: targets
    .filter((file) => file.includes('dist/'))
    .map((file) => file.replace(/dist(.*)\.js$/, 'src$1.ts')),
  outdir: 'dist',
  outbase: 'src',
  bundle: true,
  splitting: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  metafile: true,
});
for (const file of readdirSync('dist')) {
  if (file.endsWith('.js') && !(`dist/${file}` in metafile.outputs)) rmSync(`dist/${file}`);
}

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
