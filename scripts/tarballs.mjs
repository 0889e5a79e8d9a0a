// Packs the workspace's packages and installs them elsewhere, without the registry hearing of the @x scope.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pnpm, root } from './install-and-build.mjs';

/** Each package's manifest, by its name without the scope. */
export const manifests = new Map(
  readdirSync(join(root, 'packages'), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => [name, JSON.parse(readFileSync(join(root, 'packages', name, 'package.json'), 'utf8'))]),
);

export const tarballOf = (name) => `x-${name}-${manifests.get(name).version}.tgz`;

/**
 * These packages and the siblings they need, in groups that need only earlier groups.
 * npm asks the registry for a dependency that is not yet installed, even one named later in the same command.
 */
export function installOrder(names) {
  const groups = [];
  const place = (name) => {
    const { dependencies, peerDependencies } = manifests.get(name);
    const siblings = Object.keys({ ...dependencies, ...peerDependencies }).filter((one) => one.startsWith('@x/'));
    const depth = Math.max(-1, ...siblings.map((one) => place(one.slice('@x/'.length)))) + 1;
    groups[depth] = (groups[depth] ?? new Set()).add(name);
    return depth;
  };
  names.forEach(place);
  return groups.map((group) => [...group]);
}

/** Packs packages that are already built. */
export function pack(names, folder) {
  const filters = names.map((name) => `--filter=@x/${name}`);
  pnpm(...filters, 'pack', '--config.ignore-scripts=true', '--pack-destination', folder);
}
