import { homedir, userInfo } from 'node:os';
import { isAbsolute, join } from 'node:path';

export const HOME_NAME = '.agent-works';

/** An empty `HOME` would otherwise stand for the current folder. */
export function userHome(): string {
  return isAbsolute(homedir()) ? homedir() : userInfo().homedir;
}

/** Where the command keeps sessions, trust and history. */
export function stateHome(): string {
  return process.env.AGENT_WORKS_HOME || join(userHome(), HOME_NAME);
}
