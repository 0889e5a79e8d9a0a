import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { AgentError } from '@x/agent-base';
import { isSecretFile } from '@x/agent-base/kit';
import { isInside } from '@x/node-kit';
import type { BashSandbox, ShellOptions } from '@x/tools-bash';
import { userHome } from '../state/home.js';
import { type Project, reachOf, statOf } from './project.js';

/** Keys that lie deeper than the top of the home directory. */
const NESTED_SECRETS = ['.docker/config.json', '.config/gh', '.config/gcloud', '.cargo/credentials.toml'];

/** Where commands run, and with which variables. Those that the user passes on are still masked. */
export function shellOptionsOf({ root }: Project): ShellOptions {
  const passed = process.env.AGENT_WORKS_PASS_ENV?.match(/[^\s,]+/g) ?? [];
  return { cwd: root, inheritEnv: true, env: Object.fromEntries(passed.map((name) => [name, process.env[name]])) };
}

/** Nobody is asked about these commands, so they can neither read the user's keys nor plant a hook for git. */
export function sandboxOf(project: Project): BashSandbox {
  const [reach, home] = [reachOf(project), userHome()];
  if (isInside(reach, home)) {
    throw new AgentError('config', '--sandbox would let commands write all over your home. Start in a project folder.');
  }
  const keys = statOf(home) ? [...readdirSync(home).filter(isSecretFile), ...NESTED_SECRETS] : [];
  return {
    writable: [reach],
    readOnly: [join(reach, '.git')],
    hidden: [project.home, ...keys.map((name) => join(home, name))],
  };
}
