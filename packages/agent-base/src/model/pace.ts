/** The requests between two pauses. */
export interface Round {
  readonly start: number;
  sent: number;
  refused: number;
}

/** A round sends `burst` requests at once, and then goes on at a rate that grows with the round's age. */
export interface Pace {
  readonly burst: number;
  /** In requests a millisecond. */
  rateAt(ageMs: number): number;
  /** The last rounds in which the server took anything. */
  readonly served: readonly Round[];
}

/** The pause after a round: when it began and ended, and whether the server named its length. */
export interface Gap {
  readonly from: number;
  readonly to: number;
  readonly wasNamed: boolean;
}

const SERVED_ROUNDS = 3;

/** The pace to go on at after `round` was stopped by a rate limit. `last` is that round's pace, if it had one. */
export function nextPace(last: Pace | undefined, round: Round, { from, to, wasNamed }: Gap): Pace {
  const taken = takenIn(round);
  const served = [...(last?.served ?? []), ...(taken > 0 ? [round] : [])].slice(-SERVED_ROUNDS);
  const total = served.reduce((sum, one) => sum + takenIn(one), 0);
  const average = Math.max(1, total) / (to - (served[0]?.start ?? from));
  // The longer a refusal stops everything, the more slowly the next one is approached.
  const costMs = Math.max(to - from, 500);
  const search = (burst: number): Pace => ({ burst, served, rateAt: (ageMs) => average * 3 ** (ageMs / costMs) });

  // After the wait that it named, a server mostly takes as many at once as it did before in about that time.
  if (!last?.served.length) return search(wasNamed ? Math.min(taken, Math.ceil(average * (to - from) * 1.5)) : 0);
  // Bursts go on for as long as they are taken and make up most of what is.
  const burstFits = wasNamed && last.burst > 0 && taken >= last.burst / 2 && taken <= last.burst * 3;
  if (burstFits) return search(Math.min(taken, last.burst));
  // As in TCP's CUBIC: stay just under the rate that was refused for a while, then leave it behind.
  const rate = Math.min(last.rateAt(from - round.start) * (taken > 0 ? 0.8 : 1), average * 3);
  return { burst: 0, served, rateAt: (ageMs) => rate * (1 + 0.2 * (ageMs / (5 * costMs)) ** 3) };
}

/** How many of a round's requests the server has not refused. */
export function takenIn({ sent, refused }: Round): number {
  return sent - refused;
}
