import type { Approval, CallContext, Middleware } from '@x/agent-base';
import { checkOptions } from '@x/agent-base/kit';

type Eventually<T> = T | Promise<T>;

/** A kind of call that a user can allow once and for all. */
export interface Grant {
  /** Equal for calls of one kind, such as `command:git commit …`. */
  readonly id: string;
  /** What it covers, in words for the user. */
  readonly label: string;
}

/** A grant that was given: for one session, or with no `session`, for all that share the store. */
export interface GivenGrant extends Grant {
  readonly session?: string;
}

/** Keeps grants. It must be out of the agent's reach. */
export interface GrantStore {
  /** The session's grants, and those for all sessions. */
  list(session: string | undefined): Eventually<readonly GivenGrant[]>;
  add(grant: GivenGrant): Eventually<void>;
  remove(grant: GivenGrant): Eventually<void>;
}

/** A call as an approval shows it. */
export type GrantRequest = Pick<Approval, 'tool' | 'args' | 'scope' | 'repeats'>;

/** Options of `grants`. */
export interface GrantsOptions {
  /** The grants that a call needs, all of them. With an empty list it never asks, and with `undefined` no grant covers it. */
  readonly needs: (request: GrantRequest) => Eventually<readonly Grant[] | undefined>;
  /** Default: memory. */
  readonly store?: GrantStore;
}

/** Middleware that lets a call run unasked once the user has given every grant that it needs. */
export interface Grants extends Required<Pick<Middleware, 'name' | 'wrapTool'>>, GrantStore {
  /** What an "always" at this approval would have to give: nothing if it is covered by now, and `undefined` if it can only be allowed once. */
  missing(session: string, request: GrantRequest): Promise<readonly Grant[] | undefined>;
}

/** Approvals by kind of call, which can outlast a session, and be listed and revoked. Put it after middleware that changes arguments. */
export function grants(options: GrantsOptions): Grants {
  checkOptions('grants()', options, ['needs', 'store']);
  const { needs, store = memoryGrants() } = options;

  async function notGiven(session: string, needed: readonly Grant[]): Promise<Grant[]> {
    const given = new Set((await store.list(session)).map(({ id }) => id));
    return needed.filter(({ id }) => !given.has(id));
  }

  return {
    name: 'grants',
    // The kernel asks about a call that repeats one whose outcome is unknown, even after `skip`.
    async wrapTool(call, next) {
      const request = requestOf(call);
      const needed = request && (await needs(request));
      // Only the user's own word overrides middleware that wants a call asked about.
      if (!needed || (needed.length === 0 && call.approval === 'ask')) return next();
      return next((await notGiven(call.session.id, needed)).length === 0 ? { approval: 'skip' } : {});
    },
    async missing(session, request) {
      const needed = request.repeats ? undefined : await needs(request);
      // A call that needs no grant was put up by other middleware.
      return needed?.length ? notGiven(session, needed) : undefined;
    },
    list: (session) => store.list(session),
    add: (grant) => store.add(grant),
    remove: (grant) => store.remove(grant),
  };
}

function requestOf({ tool, args }: CallContext): GrantRequest | undefined {
  try {
    return { tool: tool.name, args: args as GrantRequest['args'], scope: tool.approvalScope?.(args as never) };
  } catch {
    // The kernel refuses the call, and tells the model why.
    return undefined;
  }
}

function memoryGrants(): GrantStore {
  const all = new Map<string, GivenGrant>();
  const keyOf = ({ id, session }: GivenGrant): string => JSON.stringify([id, session]);
  return {
    list: (session) => [...all.values()].filter((grant) => grant.session === undefined || grant.session === session),
    add: (grant) => void all.set(keyOf(grant), grant),
    remove: (grant) => void all.delete(keyOf(grant)),
  };
}
