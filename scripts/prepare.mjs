// Runs when npm installs this repository from a git URL, and leaves the command in dist/.
// It is a tree of real packages, not one bundle: some fork their own entry points, or load native code.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { installAndBuild, pnpm, root } from './install-and-build.mjs';

// pnpm runs this script after each of its own installs, where there is nothing to do.
if (/\bnpm-cli\.js$/.test(process.env.npm_execpath ?? '')) {
  const target = join(root, 'dist');
  installAndBuild('@x/agent-works');
  rmSync(target, { recursive: true, force: true });
  // npm leaves symbolic links out of a package and stalls on hard links, so the tree is flat and copied.
  const settings = ['node-linker=hoisted', 'package-import-method=copy', 'inject-workspace-packages=true'];
  const flags = settings.map((setting) => `--config.${setting}`);
  pnpm('--filter=@x/agent-works', 'deploy', '--prod', '--ignore-scripts', ...flags, target);
  // The compiler comes along as an optional peer of valibot, and nothing runs it.
  for (const name of ['typescript', '@typescript'])
    rmSync(join(target, 'node_modules', name), { recursive: true, force: true });
}
