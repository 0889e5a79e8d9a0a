// Checks the types of the browser's code, and bundles it into dist/web with the licences of the libraries in it.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { build } from 'esbuild';

const notices = ['preact', 'marked', 'diff'].map((name) => {
  const file = readdirSync(`node_modules/${name}`).find((one) => /^licen[cs]e/i.test(one));
  return `${name}\n\n${readFileSync(`node_modules/${name}/${file}`, 'utf8').replaceAll('*/', '* /')}`;
});

await build({
  entryPoints: { app: 'src/web/main.tsx', style: 'src/web/styles/index.css' },
  outdir: 'dist/web',
  bundle: true,
  minify: true,
  target: ['chrome123', 'firefox120', 'safari17.5'],
  footer: { js: `/*!\n${notices.join('\n').replaceAll('\r', '')}*/` },
});

const tsc = ['../../node_modules/typescript/bin/tsc', '--project', 'src/web'];
process.exit(spawnSync(process.execPath, tsc, { stdio: 'inherit' }).status ?? 1);
