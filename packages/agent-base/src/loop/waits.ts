import type { LoggedCall } from '../log/calls.js';
import type { EntryBody, Question } from '../log/entry.js';
import type { Log } from '../log/log.js';
import { MAX_UNCUT, toolResult } from '../tools/result.js';
import { type Closed, endCall } from './result-entry.js';
import { nudgeEntry } from './transaction.js';

const GOES_ON = 'A new message came first. This wait goes on, and you will be told when it ends, so do not wait again.';

/**
 * Ends the calls that wait only for lasting questions, since a model takes no input until its calls have results.
 * Each question becomes a queued run, which wakes the model later.
 */
export function detachWaits({ progress, identity }: Log): Closed {
  const questionsOf = ({ waitsFor }: LoggedCall) => [...waitsFor].map((id) => progress.pending.get(id) as Question);
  const calls = [...progress.calls.values()].filter(
    (open) => !open.nested && open.waitsFor.size > 0 && questionsOf(open).every(({ lasts }) => lasts),
  );
  const results = calls.flatMap((open) => endCall(open, toolResult(GOES_ON), MAX_UNCUT, true));
  const runs = calls
    .flatMap(questionsOf)
    .map((wait): EntryBody => ({ type: 'queued-run', key: `wait:${wait.id}`, agent: identity.agent, wait }));
  return { results, entries: [...results.map(({ entry }) => entry), ...runs] };
}

/** Tells the model that a wait has ended. An event stays kept, so that its data passes middleware as a tool's result. */
export function wakeEntry({ progress }: Log, wait: Question): EntryBody {
  const event = JSON.stringify(wait.event);
  if (progress.agenda.eventFor(wait)) {
    return nudgeEntry(`The event ${event} that you waited for has come. Wait for it again to read it at once.`);
  }
  const time = new Date(wait.expiresAt ?? 0).toISOString();
  return nudgeEntry(event ? `The event ${event} did not come by ${time}.` : `Your wait until ${time} is over.`);
}
