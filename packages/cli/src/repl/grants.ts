import { AgentError } from '@x/agent-base';
import type { GrantStore } from '@x/guard';
import { reveal } from '../terminal/text.js';

/** Lists grants, or with `revoke 1 3` or `revoke all` takes some back. */
export async function runGrants(store: GrantStore, session: string | undefined, args: string): Promise<string> {
  const given = await store.list(session);
  const [verb, ...which] = args.toLowerCase().split(/[\s,]+/);
  if (!verb) {
    const rows = given.map(
      ({ label, session: only }, at) => `${at + 1}. ${only ? 'This session' : 'This folder'}: ${reveal(label)}`,
    );
    return rows.join('\n') || 'There are no grants.';
  }
  const chosen = which[0] === 'all' ? given : which.flatMap((number) => given[Number(number) - 1] ?? []);
  if (verb !== 'revoke' || (which[0] !== 'all' && (chosen.length === 0 || chosen.length < which.length))) {
    throw new AgentError('invalid_input', 'Say "revoke", and then numbers from the list of grants, or "all".');
  }
  for (const grant of chosen) await store.remove(grant);
  return chosen.map(({ label }) => `Revoked: ${reveal(label)}`).join('\n') || 'There are no grants.';
}
