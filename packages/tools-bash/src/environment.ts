import { secretsIn } from '@x/agent-base/kit';
import type { Environment } from './run.js';

const MINIMAL = new Set(['PATH', 'HOME', 'USER', 'LOGNAME', 'LANG', 'LC_ALL', 'LC_CTYPE', 'TZ', 'TMPDIR']);
const UNATTENDED = { TERM: 'dumb', PAGER: 'cat', GIT_TERMINAL_PROMPT: '0' };
/** Bash would run what these hold before any command, where no list and no approval sees it. */
const STARTUP_CODE = /^(?:BASH_ENV|BASH_FUNC_.*)$/;
/** It has the shape of a key. Without it, `aws` would fall back to the default account in place of failing. */
const ACCOUNT_ID = /_KEY_ID$/;

/** A command's variables, and the names of the host's that it does not get. */
export interface CommandEnvironment {
  readonly env: Environment;
  readonly withheld: readonly string[];
}

/** The host's environment, either less its secrets or cut down to a few variables, and then `given`. */
export function environmentOf(inherits: boolean, given: Environment): CommandEnvironment {
  const passes = (name: string, value = ''): boolean =>
    MINIMAL.has(name) ||
    (inherits && !STARTUP_CODE.test(name) && (ACCOUNT_ID.test(name) || secretsIn(name, value).length === 0));
  const passed = Object.entries(process.env).filter(([name, value]) => passes(name, value));
  const env = { ...Object.fromEntries(passed), ...UNATTENDED, ...given };
  const withheld = Object.keys(process.env).filter((name) => !(name in env) && process.env[name] !== '');
  return { env, withheld: withheld.sort() };
}
