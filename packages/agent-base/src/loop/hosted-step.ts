import { abortable } from '../abort.js';
import { AgentError } from '../error.js';
import type { Scope } from '../middleware/contract.js';
import type { Asking, Eventually } from '../middleware/parts.js';
import type { Run } from './run.js';
import { scopeOf } from './scope.js';
import { Transaction } from './transaction.js';

/** Answers a run's input without a model. It gives the answer's text, or returns `ask` to pause or `stop` to fail. */
export type HostedWork = (scope: Scope & Asking) => Eventually<string | undefined>;

export async function hostedStep(run: Run, work: HostedWork): Promise<void> {
  const transaction = new Transaction(run.writer);
  const scope = { ...scopeOf(run, transaction), answers: run.log.progress.answers, ask: transaction.ask };
  try {
    const text = await abortable(work(scope), run.signal);
    if (text !== undefined) {
      const content = text === '' ? [] : [{ type: 'text', text: text.toWellFormed() } as const];
      return await run.commit(transaction, [{ type: 'reply', content, finish: 'stop' }]);
    }
    if (transaction.asked.length > 0 || transaction.stopped) return await run.commit(transaction, []);
    throw new AgentError('config', 'Hosted work returned nothing. Return its answer as text, or return ask().');
  } finally {
    transaction.abort();
  }
}
