// `npm start`: installs and builds, quietly and on stderr only, then runs the command with the given arguments.
import { join } from 'node:path';
import { installAndBuild, root } from './install-and-build.mjs';

installAndBuild('@x/cli');

// npm runs scripts in the package's folder, and the agent should work where the user is.
process.chdir(process.env.INIT_CWD ?? root);
// A paused run prints the command that answers it, and in a checkout `agent-works` is not on the PATH.
process.env.AGENT_WORKS_COMMAND = `node ${JSON.stringify(join(root, 'packages/cli/bin.js'))}`;
await import('../packages/cli/bin.js');
