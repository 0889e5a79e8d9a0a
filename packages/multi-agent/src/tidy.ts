import type { RunEnd, Scope } from '@x/agent-base';

/** Deletes children's sessions if their parent's goes with this end. One that has ever paused outlasts a failure. */
export async function tidy({ session, store }: Scope, { outcome, error }: RunEnd, children: string[]): Promise<void> {
  const isKept = !session.temporary || outcome === 'paused' || error?.session !== undefined;
  if (!isKept) await Promise.all(children.map((id) => store.delete(id)));
}
