// Puts the manual in the package, for the creator agent: docs/*.md, and each package's README under its name.
import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';

rmSync('dist/docs', { recursive: true, force: true });
mkdirSync('dist/docs', { recursive: true });
for (const page of readdirSync('../../docs')) {
  if (page.endsWith('.md')) copyFileSync(`../../docs/${page}`, `dist/docs/${page}`);
}
for (const name of readdirSync('..')) {
  if (existsSync(`../${name}/README.md`)) copyFileSync(`../${name}/README.md`, `dist/docs/package-${name}.md`);
}
