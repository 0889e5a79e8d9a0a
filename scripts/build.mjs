// Builds the package in the current directory: types with tsc, code with esbuild.
// Each entry is bundled because Node pays about a millisecond for every module file it loads.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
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
process.exitCode = spawnSync(process.execPath, [tsc], { stdio: 'inherit' }).status ?? 1;
