import { AgentError, messageOf } from '@x/agent-base';
import type { SignIn } from './link/oauth.js';
import type { McpOAuthOptions } from './options.js';

/** Sign-ins for one request: one to get access, and one for a wider scope. */
export const MAX_SIGN_INS = 2;

/** Has the user sign in, given why a request was rejected and how often it was before. Throws if nobody can. */
export type Authorize = (signIn: SignIn | undefined, why: string, earlier: number) => Promise<void>;

/** Requests that are rejected while the user signs in all wait for that one sign-in. */
export function authorizer(server: string, options: McpOAuthOptions | undefined, signal: AbortSignal): Authorize {
  let running: Promise<void> | undefined;
  return async (signIn, why, earlier) => {
    if (running) return running;
    if (!signIn) throw new AgentError('auth', `${why} Check its Authorization header, or give the hub \`oauth\`.`);
    const url = signIn.url();
    const authorize = options?.authorize;
    if (!url || earlier >= MAX_SIGN_INS) throw new AgentError('auth', why);
    if (!authorize) throw new AgentError('auth', 'The user must sign in.');
    running = Promise.resolve({ server, url, signal })
      .then(authorize)
      .then(signIn.finish)
      .catch((thrown) => {
        throw new AgentError('auth', `The sign-in failed: ${messageOf(thrown)}`);
      })
      .finally(() => {
        running = undefined;
      });
    return running;
  };
}
