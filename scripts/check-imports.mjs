// Checks that the packages' sources import one another only as docs/architecture.md allows, and never in a circle.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { circlesIn } from './import-circles.mjs';

const KERNEL = '@x/agent-base';
const NODE_KIT = '@x/node-kit';
const STANDALONE = ['@x/ai-sdk', '@x/temporal'];
const MAY_IMPORT = {
  '@x/runner': (name) => name === '@x/sessions',
  '@x/server': (name) => name === '@x/runner' || name === '@x/sessions',
  '@x/ai-sdk': (name) => name === '@x/runner' || name === '@x/server',
  '@x/temporal': (name) => name === '@x/runner' || name === '@x/sessions',
  '@x/evals': (name) => name === '@x/focus' || name === '@x/guard',
  '@x/studio': (name) => ['@x/guard', '@x/runner', '@x/server', '@x/sessions'].includes(name),
  '@x/memory': (name) => name === '@x/search' || name === '@x/sessions',
  '@x/context': (name) => name === '@x/search',
  '@x/skills': (name) => name === '@x/search',
  '@x/guard': (name) => name === '@x/focus',
  '@x/tools-scrape': (name) => name === '@x/tools-http',
  '@x/cli': (name) => ![...STANDALONE, '@x/agent-works'].includes(name),
  '@x/agent-works': (name) => !STANDALONE.includes(name),
};
const MAX_KERNEL_DEPENDENCIES = 3;
const IMPORT = /(?:^(?:import|export)\b[^;'`]*?\bfrom |^import |\bimport\()'([^']+)'/gm;

const root = resolve(process.argv[2] ?? join(import.meta.dirname, '..'), 'packages');
const manifests = new Map(
  readdirSync(root)
    .filter((name) => existsSync(join(root, name, 'package.json')))
    .map((name) => [join(root, name), JSON.parse(readFileSync(join(root, name, 'package.json'), 'utf8'))]),
);
const exportsOf = (name) => [...manifests.values()].find((manifest) => manifest.name === name)?.exports ?? {};

function problemWith(specifier, file, folder, { name: own, dependencies, peerDependencies }) {
  const path = relative(join(folder, 'src'), file);
  const inKernelRoot = own === KERNEL && !/^(providers|testing)\b/.test(path);
  if (own === KERNEL && path === join('loop', 'drive.ts')) return 'the driver imports nothing';
  if (specifier.startsWith('.')) {
    const target = relative(folder, resolve(dirname(file), specifier));
    if (target.startsWith('..')) return 'it is outside the package';
    if (inKernelRoot && /^src.(providers|testing)\b/.test(target))
      return "the kernel's root has no provider or test aid";
    return;
  }
  if (own === KERNEL && /^(node:|zod\b)/.test(specifier) && inKernelRoot)
    return "the kernel's root needs neither Node nor zod";
  const [, name, entry] = /^(@x\/[^/]+)(.*)/.exec(specifier) ?? [];
  if (!name) return;
  const isShared = name === KERNEL || (name === NODE_KIT && own !== KERNEL);
  if (!isShared && !MAY_IMPORT[own]?.(name)) return `${own} may not depend on ${name}`;
  if (!(`.${entry}` in exportsOf(name))) return 'it is no public entry';
  const needsPeer = name === KERNEL && own !== '@x/agent-works';
  if (!(name in { ...peerDependencies, ...(!needsPeer && dependencies) })) {
    return `it must be among the ${needsPeer ? 'peerDependencies' : 'dependencies'}`;
  }
}

const problems = [];
for (const [folder, manifest] of manifests) {
  if (manifest.name === KERNEL && Object.keys(manifest.dependencies ?? {}).length > MAX_KERNEL_DEPENDENCIES) {
    problems.push(`The kernel may have at most ${MAX_KERNEL_DEPENDENCIES} dependencies.`);
  }
  const sources = readdirSync(join(folder, 'src'), { recursive: true }).filter((file) =>
    /(?<!\.test(-d)?)\.tsx?$/.test(file),
  );
  const imports = new Map();
  for (const file of sources.map((name) => join(folder, 'src', name))) {
    imports.set(file, []);
    for (const [, specifier] of readFileSync(file, 'utf8').matchAll(IMPORT)) {
      const problem = problemWith(specifier, file, folder, manifest);
      if (problem) problems.push(`${relative(root, file)} imports ${specifier}: ${problem}.`);
      if (specifier.startsWith('.')) {
        const target = resolve(dirname(file), specifier.replace(/\.js$/, '.ts'));
        imports.get(file).push(existsSync(`${target}x`) ? `${target}x` : target);
      }
    }
  }
  for (const circle of circlesIn(imports)) {
    problems.push(`These import each other in a circle: ${circle.map((file) => relative(root, file)).join(' → ')}.`);
  }
}
console.log(problems.join('\n') || `${manifests.size} packages import only what they may.`);
process.exitCode = problems.length > 0 ? 1 : 0;
