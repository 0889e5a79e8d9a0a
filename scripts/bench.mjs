// `npm run bench`: builds the kernel, installs the peers into bench/, and runs the benchmark with the given arguments.
import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { installAndBuild, root } from './install-and-build.mjs';

if (Number.parseInt(process.versions.node, 10) < 24) {
  console.error(`The peers in the benchmark need Node 24, and this is ${process.version}.`);
  process.exit(1);
}
installAndBuild('@x/agent-works');
execSync('npm install --silent --no-audit --no-fund', { cwd: join(root, 'bench'), stdio: 'inherit' });
await import('../bench/run.mjs');
