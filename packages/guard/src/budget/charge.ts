import {
  AgentError,
  type Attempt,
  abortable,
  type CallContext,
  type ModelRequest,
  NO_USAGE,
  type Reply,
  type Scope,
  sleep,
  type ToolResult,
  type Usage,
} from '@x/agent-base';
import { deadline, usageOfFailure, usageOfReply } from '@x/agent-base/kit';
import type { Account } from './account.js';
import type { Caps } from './caps.js';
import type { Pricer } from './prices.js';
import { costOf } from './spending.js';

/** The terms on which one budget spends from an account. `scope` is that of the budget's own agent. */
export interface Terms {
  readonly account: Account;
  readonly caps: Caps;
  readonly price: Pricer | undefined;
  readonly scope: Scope;
}

/** A reservation, as inner budgets see it. */
interface Claim extends Terms {
  /** Gives up the reservation, and leaves the charge to the caller. */
  handOver(): void;
}

/** Claims travel on the request, because nothing else passes from a child's hooks to its parent's. */
const CLAIMS = Symbol('budgets');
type Claimed = ModelRequest & { readonly [CLAIMS]?: readonly Claim[] };

type Send = (changes: Pick<Attempt, 'request' | 'signal'>) => Promise<Reply>;

/**
 * Reserves for a request, sends it and charges it. A request can pass several budgets, its parent's among them.
 *
 * - Where two use one account, the inner one charges it, under the lower caps of both.
 * - Accounts are held in order of `rank`, so that two requests cannot deadlock.
 */
export function chargeRequest(terms: Terms, attempt: Attempt, send: Send): Promise<Reply> {
  const claims = (attempt.request as Claimed)[CLAIMS] ?? [];
  const kept = claims.filter(({ account }) => account.rank < terms.account.rank);
  const taken = claims.slice(kept.length);
  for (const claim of taken) claim.handOver();
  const same = taken.find(({ account }) => account === terms.account);
  const own = same ? { ...terms, caps: terms.caps.within(same.caps), price: terms.price ?? same.price } : terms;
  return chargeAll([own, ...taken.filter((claim) => claim !== same)], kept, attempt, send);
}

async function chargeAll(all: readonly Terms[], held: readonly Claim[], attempt: Attempt, send: Send): Promise<Reply> {
  const [terms, ...rest] = all;
  if (!terms) return send({ request: Object.assign({}, attempt.request, { [CLAIMS]: held }), signal: attempt.signal });
  const { account, caps, price, scope } = terms;
  const { request, release } = await account.reserve(attempt, caps, price);
  let isHandedOver = false;
  const handOver = (): void => {
    isHandedOver = true;
    release();
  };
  const stopClock = account.startClock();
  const timeUp = () => caps.error('timeMs', account.spent.timeMs);
  const ms = caps.most.timeMs - account.spent.timeMs;
  const limit = Number.isFinite(ms) ? deadline({ ms, reason: timeUp }, attempt.signal) : undefined;
  const signal = limit?.signal ?? attempt.signal;
  const { model, purpose, tokens } = attempt;
  const reserved: Attempt = { model, request, purpose, tokens, signal };
  const sent = chargeAll(rest, [...held, { account, caps, price, scope, handOver }], reserved, send);
  let usage = NO_USAGE;
  try {
    const reply = await abortable(sent, signal);
    usage = usageOfReply(attempt, reply);
    return reply;
  } catch (thrown) {
    usage = await usageAfter(reserved, sent);
    throw thrown;
  } finally {
    limit?.clear();
    stopClock();
    if (!isHandedOver) account.add(costOf(usage, price));
    release();
    if (!isHandedOver) await account.save(scope);
  }
}

/** An aborted request gets a moment to fail, since its own error says how much it had streamed. */
function usageAfter(attempt: Attempt, sent: Promise<Reply>): Promise<Usage> {
  const failed = (thrown: unknown) => usageOfFailure(attempt, thrown);
  return Promise.race([sent.then((reply) => usageOfReply(attempt, reply), failed), sleep(0).then(failed)]);
}

/**
 * Counts a call once, however many budgets on this account it passes. A call past the cap throws: after a `stop()`,
 * the calls of the same reply that are within the cap could not start.
 */
export async function chargeCall(
  account: Account,
  caps: Caps,
  call: CallContext,
  run: () => Promise<ToolResult | undefined>,
): Promise<ToolResult | undefined> {
  const counted = account.calls.get(call.answers);
  if (counted) {
    caps.checkCall(counted);
    return run();
  }
  account.calls.set(call.answers, await account.countCall(caps, call.signal));
  // The note goes into the log with the call's start, so the count survives a crash in the tool.
  if (Number.isFinite(caps.most.toolCalls)) void account.save(call);
  const stopClock = account.startClock();
  let counts = true;
  try {
    const result = await run();
    // A call that waits comes through here again.
    counts = result !== undefined && result.status !== 'denied';
    return result;
  } catch (thrown) {
    // So does one that a budget refused, or whose nested call it refused.
    counts = !(thrown instanceof AgentError && thrown.code === 'budget');
    throw thrown;
  } finally {
    account.calls.delete(call.answers);
    stopClock();
    if (!counts) account.add({ toolCalls: -1 });
    await account.save(call);
  }
}
