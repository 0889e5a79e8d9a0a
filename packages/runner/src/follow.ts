import { type Agent, AgentError, abortError, openSession, type RunEnd, type RunResult } from '@x/agent-base';
import { deadline } from '@x/agent-base/kit';
import type { Feeds } from './live/feeds.js';
import { Subscription } from './live/subscription.js';
import type { JoinOptions } from './runner.js';
import { DROPPED, type Target, targetOf } from './target.js';

/** What an implementation of `Runner` can add to the wait for a run. */
export interface WaitHooks {
  /** Runs beside each wait for a run, until `signal` aborts. If it rejects, the wait does, and the run is left alone. */
  watch?(session: string, signal: AbortSignal): Promise<void>;
  /** Waits until this process has left a run that has ended, and gives its error with all that the log leaves out. */
  settled?(session: string, key: string | undefined): Promise<AgentError | undefined>;
}

interface Client<Output> {
  readonly agent: Agent<never, Output>;
  readonly feeds: Feeds;
  readonly driver: WaitHooks;
  readonly stopped: AbortSignal;
}

/** Queues the run to wait for. */
export interface Start {
  readonly sends: 'input' | 'nothing';
  enqueue(): Promise<void>;
}

type KeyedEnd = RunEnd & { readonly key?: string | undefined };

/** Waits for a run to end or pause, by reading its log. It is queued once none of its events can be missed. */
export async function followRun<Output>(
  { agent, feeds, driver, stopped }: Client<Output>,
  session: string,
  options: JoinOptions,
  start?: Start,
): Promise<RunResult<Output>> {
  const { onEvent } = options;
  const log = await openSession(agent.store, session, { run: options.key, reducers: [DROPPED] });
  const target = targetOf(log, options.key, start?.sends) ?? { key: options.key, isSettled: false };
  if (!start && !log.findRun(target.key)) {
    const which = options.key === undefined ? '' : ` with the key "${options.key}"`;
    throw new AgentError('unknown_session', `Session "${session}" has no run${which}.`);
  }
  const wait = deadline(Infinity, options.signal);
  const from = { after: log.length, signal: wait.signal, live: onEvent !== undefined };
  const events = new Subscription(agent, feeds, session, from, stopped);

  async function loggedEnd(): Promise<KeyedEnd | undefined> {
    const { key } = target;
    const end = (await openSession(agent.store, session, { run: key })).findRun(key)?.end;
    if (end?.outcome !== 'completed') return end && { key, ...end };
    return { key, outcome: end.outcome, result: (await agent.result(session, key)) ?? end.result };
  }

  async function nextEnd({ key, isUnderWay = false, isRetried }: Target): Promise<KeyedEnd> {
    driver.watch?.(session, wait.signal).catch(wait.abort);
    let isOurs = isUnderWay;
    for await (const event of events) {
      let end: KeyedEnd | undefined;
      if (event.type === 'run-started') {
        // New input can take the place of a run, which then has no end of its own in the log.
        if (isOurs && key !== undefined && event.key !== key) end = await loggedEnd();
        isOurs = key === undefined || event.key === key;
      } else if (event.type === 'run-finished' && event.session === session) {
        if (key === undefined || event.key === key) end = event;
        else if (isRetried && !isOurs) end = await loggedEnd();
      } else if (isOurs && event.type !== 'input' && event.type !== 'entry') await onEvent?.(event);
      if (end) return end;
    }
    if (wait.signal.aborted) throw abortError(wait.signal);
    throw new AgentError('released', 'The runner was stopped. The run goes on in another process.', { session });
  }

  try {
    await start?.enqueue();
    let end = (target.isSettled && (await loggedEnd())) || (await nextEnd(target));
    const whole = await driver.settled?.(session, end.key);
    if (end.error && whole?.code === end.error.code) end = { ...end, error: whole };
    await onEvent?.({ type: 'run-finished', session, ...end });
    if (end.error) throw end.error;
    return end.result as RunResult<Output>;
  } finally {
    wait.abort();
  }
}
