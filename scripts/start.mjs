// `npm start`: installs and builds, quietly and on stderr only, then runs the command with the given arguments.
import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

try {
  if (process.stderr.isTTY) console.error('Installing and building…');
  for (const step of ['install --frozen-lockfile --config.confirmModulesPurge=false', 'run build --filter=@x/cli']) {
    execSync(`npx -y ${packageManager} ${step}`, { cwd: root, stdio: ['ignore', 'pipe', 'pipe'] });
  }
} catch (error) {
  console.error(`${error.stdout}${error.stderr}`);
  process.exit(1);
}

// npm runs scripts in the package's folder, and the agent should work where the user is.
process.chdir(process.env.INIT_CWD ?? root);
// A paused run prints the command that answers it, and in a checkout `agent-works` is not on the PATH.
process.env.AGENT_WORKS_COMMAND = `node ${JSON.stringify(join(root, 'packages/cli/bin.js'))}`;
await import('../packages/cli/bin.js');
