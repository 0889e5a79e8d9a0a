import { createAgent, defineTool, type Entry, memoryStore, type SessionStore, textOf } from '@x/agent-base';
import { scriptedModel } from '@x/agent-base/testing';
import { expect } from 'vitest';

/** A log as a crash leaves it, and how many payments may still be made. */
export interface Scene {
  readonly name: string;
  readonly entries: readonly Entry[];
  readonly needsApproval: boolean;
  readonly mayPay: number;
}

/** Its model asks to pay until it hears of a payment or a denial, so it retries a call whose outcome is unknown. */
function payer(store: SessionStore, needsApproval: boolean, onPay: (usd: unknown) => unknown) {
  const execute = async ({ usd }: Record<string, unknown>) => {
    await onPay(usd);
    return 'paid in full';
  };
  const pay = defineTool({ name: 'pay', description: 'Pay.', input: { type: 'object' }, needsApproval, execute });
  const model = scriptedModel(({ messages }) =>
    messages.some(({ content }) => /paid in full|denied/.test(textOf(content)))
      ? 'Done.'
      : { calls: [{ name: 'pay', args: { usd: 900 } }] },
  );
  return createAgent({ model, tools: [pay], store });
}

export async function scenes(): Promise<Scene[]> {
  const found: Scene[] = [];
  for (const decision of ['allow-once', 'deny', undefined] as const) {
    const store = memoryStore();
    const needsApproval = decision !== undefined;
    const keep = async (name: string, mayPay: number) =>
      found.push({ name: `${name} (${decision})`, entries: await store.read('s'), needsApproval, mayPay });
    const agent = payer(store, needsApproval, () => keep('paying', 0));
    const result = await agent.run('Pay.', { session: 's' });
    if (result.status === 'paused') {
      await agent.answer('s', result.approvals[0].id, decision as string);
      await keep('answered', decision === 'deny' ? 0 : 1);
      await agent.run(undefined, { session: 's' });
    } else await keep('paid', 0);
  }
  return found;
}

/** Resumes what was read of a damaged log, with nobody there to approve anything more. */
export async function expectNoHarm({ name, needsApproval, mayPay }: Scene, read: readonly Entry[]): Promise<void> {
  const store = memoryStore();
  await store.append('s', read, { at: 0 });
  const paid: unknown[] = [];
  await payer(store, needsApproval, (usd) => paid.push(usd)).run(undefined, { session: 's' });
  expect(paid, `${name}: ${read.map(({ type }) => type)}`).toEqual([900].slice(0, Math.min(paid.length, mayPay)));
}
