// `npm run add-to -- PROJECT NAME...`: packs packages into PROJECT/vendor, and installs them from there with npm.
import { existsSync } from 'node:fs';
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
if (!existsSync(join(project, 'package.json'))) refuse(`${project} has no package.json. Run \`npm init\` there first.`);

const groups = installOrder(names);
installAndBuild('@x/*');
pack(groups.flat(), join(project, 'vendor'));
for (const group of groups) {
  const tarballs = group.map((name) => `./vendor/${tarballOf(name)}`);
  runQuietly('npm', ['install', '--prefix', project, ...tarballs], { cwd: project });
}
console.log(
  `Added to ${project}: ${groups
    .flat()
    .map((name) => `@x/${name}`)
    .join(', ')}.`,
);
