import type { Scope } from '@x/agent-base';
import type { HttpClient } from './client.js';
import type { HttpRequest } from './request.js';

/** The parts of a tool that ask by host. */
export interface HostApproval<Args> {
  readonly needsApproval: boolean;
  approvalScope(args: Args): string;
  /** The `follow` option for a call's request. When asking, it stops at a host that nobody has approved. */
  follow(args: Args, scope: Pick<Scope, 'session'>): (target: URL) => boolean;
}

/** Makes the tool named `tool` ask by host if `asks`, and refuse before asking what `client` would not send. */
export function hostApproval<Args>(
  tool: string,
  asks: boolean,
  client: HttpClient,
  requestOf: (args: Args) => HttpRequest,
): HostApproval<Args> {
  const approvalScope = (args: Args): string => client.check(requestOf(args)).host;
  return {
    needsApproval: asks,
    approvalScope,
    follow:
      (args, { session }) =>
      ({ host }) =>
        !asks || host === approvalScope(args) || session.allows(tool, host),
  };
}
