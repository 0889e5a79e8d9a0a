// `npm run add-to -- PROJECT NAME...`: packs packages into PROJECT/vendor, and installs them from there with npm.
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { installAndBuild, runQuietly } from './install-and-build.mjs';
import { installOrder, manifests, pack, tarballOf } from './tarballs.mjs';

function refuse(message) {
  console.error(message);
  process.exit(2);
}

const [folder, ...asked] = process.argv.slice(2);
const names = asked.map((name) => name.replace(/^@x\//, ''));
const known = `The packages: ${[...manifests.keys()].join(', ')}.`;
if (names.length === 0) refuse(`Usage: npm run add-to -- PROJECT NAME...\n${known}`);
for (const name of names) if (!manifests.has(name)) refuse(`There is no package named ${name}.\n${known}`);
const project = resolve(process.env.INIT_CWD ?? '.', folder);
const manifest = join(project, 'package.json');
if (!existsSync(manifest)) refuse(`${project} has no package.json. Run \`npm init\` there first.`);

// Packages from two commits do not work together, so those of an earlier run are replaced too.
const { dependencies, devDependencies = {} } = JSON.parse(readFileSync(manifest, 'utf8').trimStart());
const installed = { ...dependencies, ...devDependencies };
const scoped = (name) => `@x/${name}`;
const earlier = [...manifests.keys()].filter((name) => installed[scoped(name)]?.startsWith('file:vendor/'));
const groups = installOrder([...names, ...earlier]);

function npm(command, specs, ...flags) {
  if (specs.length === 0) return;
  runQuietly('npm', [command, '--prefix', project, '--loglevel=error', ...flags, ...specs], { cwd: project });
}

installAndBuild('@x/*');
pack(groups.flat(), join(project, 'vendor'));
process.on('exit', (code) => {
  if (code !== 0) console.error(`To finish, run: npm run add-to -- ${project} ${groups.flat().join(' ')}`);
});
// An earlier package that stayed would fail its checksum in the lockfile, or ask the registry for its old siblings.
npm('uninstall', earlier.map(scoped));
for (const group of groups) {
  const tarballs = (isDev) =>
    group.filter((name) => scoped(name) in devDependencies === isDev).map((name) => `./vendor/${tarballOf(name)}`);
  npm('install', tarballs(false));
  npm('install', tarballs(true), '--save-dev');
}
console.log(`Added to ${project}: ${groups.flat().map(scoped).join(', ')}.`);
