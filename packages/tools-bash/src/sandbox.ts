import { existsSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { AgentError } from '@x/agent-base';
import { type Launch, runProcess } from './run.js';

/** What a sandboxed command may reach. */
export interface BashSandbox {
  /** The directories that can be written, beside a private `/tmp`. Default: the working directory. */
  readonly writable?: readonly string[];
  /** Paths inside `writable` that stay read-only, such as `.git`, whose hooks would later run outside the sandbox. */
  readonly readOnly?: readonly string[];
  /** Files and directories that cannot be read, such as the user's keys. */
  readonly hidden?: readonly string[];
  /** Keeps the host's network. Default false. */
  readonly network?: boolean;
  /** Where bubblewrap is. Default: `bwrap` on the `PATH`. */
  readonly program?: string;
}

/** The arguments to put before a command to confine it. Rejects unless bubblewrap is seen to work with them. */
export async function sandboxPrefix(sandbox: BashSandbox, launch: Launch): Promise<string[]> {
  const { writable = ['.'], readOnly = [], hidden = [], network = false, program = 'bwrap' } = sandbox;
  const cwd = realpathSync(launch.cwd);
  const prefix = [program, '--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'];
  // A read-only mount still lets a command talk to the sockets that services keep in these two.
  prefix.push('--tmpfs', '/tmp', '--tmpfs', '/run', '--ro-bind', cwd, cwd);
  for (const directory of writable.map((path) => realpathSync(resolve(cwd, path)))) {
    prefix.push('--bind', directory, directory);
  }
  const present = (paths: readonly string[]): string[] =>
    paths.flatMap((path) => (existsSync(resolve(cwd, path)) ? realpathSync(resolve(cwd, path)) : []));
  for (const path of present(readOnly)) prefix.push('--ro-bind', path, path);
  for (const path of present(hidden)) {
    prefix.push(...(statSync(path).isDirectory() ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path]));
  }
  prefix.push('--unshare-all', '--cap-drop', 'ALL', '--die-with-parent', '--new-session', '--chdir', cwd);
  // `/etc/resolv.conf` is often a link into this directory.
  if (network) prefix.push('--share-net', '--ro-bind-try', '/run/systemd/resolve', '/run/systemd/resolve');
  prefix.push('--');

  const { exitCode, stderr } = await runProcess([...prefix, 'true'], { ...launch, timeoutMs: 30_000 });
  if (exitCode === 0) return prefix;
  const advice = 'It needs Linux, bubblewrap and user namespaces.';
  throw new AgentError('config', `The sandbox does not work, so nothing ran. ${advice} ${stderr.trim()}`);
}
