import { type Agent, AgentError, type Entry, type Lease, sleep } from '@x/agent-base';
import { backoffMs, toEntries } from '@x/agent-base/kit';
import { checkScheduleName, fireSchedule, nextFiring, SCHEDULE_PREFIX, type StoredSchedule } from './schedule.js';

const VERSION = 1;
const NOTE = 'runner.schedule';
const SLOTS = [0, 1];

/** A schedule and its next firing. Of two records of one schedule, the higher `serial` counts. */
type ScheduleRecord = {
  readonly v: number;
  readonly serial: number;
  readonly next: number;
  readonly schedule: StoredSchedule;
};

/**
 * Keeps each schedule in a session of two entries, which is due at its next firing. A log can only grow, so each firing
 * writes the next record to the other of two ids, and then deletes its own. It holds the leases of both, so that
 * `deleteOwner` cannot take one away in between.
 */
export class Schedules {
  readonly #agent: Pick<Agent, 'enqueue' | 'store'>;
  readonly #name: string | undefined;

  constructor(agent: Pick<Agent, 'enqueue' | 'store'>, name: string | undefined) {
    this.#agent = agent;
    this.#name = name;
  }

  async get(name: string): Promise<StoredSchedule | undefined> {
    // A record that moves between the two reads can be missed, but not twice in a row.
    const [record] = await this.#records(this.#baseOf(name));
    return (record ?? (await this.#records(this.#baseOf(name)))[0])?.schedule;
  }

  /** Stores a schedule, or with none, removes it. */
  async set(name: string, schedule: StoredSchedule | undefined): Promise<void> {
    const base = this.#baseOf(name);
    for (let retry = 0; ; retry++) {
      const isDone = await this.#change(base, async (old) => {
        if (!schedule) return undefined;
        if (old && JSON.stringify(old.schedule) === JSON.stringify(schedule)) return old;
        // A deploy that changes only the input must not lose a firing that came due during it.
        const keepsTime = old?.schedule.cron === schedule.cron && old.schedule.timezone === schedule.timezone;
        return recordAfter(old, schedule, keepsTime ? old.next : await nextFiring(schedule, Date.now()));
      });
      if (isDone) return;
      await sleep(backoffMs(retry, 10, 500));
    }
  }

  /** Fires the schedule in this session if it is due, and gives whether it was. All missed firings make one run. */
  async fire(id: string, onRefused: (error: AgentError) => void): Promise<boolean> {
    let hasFired = false;
    await this.#change(id.slice(0, id.lastIndexOf(':')), async (old) => {
      if (!old || old.next > Date.now()) return old;
      await fireSchedule(this.#agent, this.#name, old.schedule, old.next).catch((thrown) => {
        // Trying a refused firing again would hold up all later ones.
        if (!(thrown instanceof AgentError) || thrown.code === 'store') throw thrown;
        onRefused(thrown);
      });
      hasFired = true;
      return recordAfter(old, old.schedule, await nextFiring(old.schedule, Date.now()));
    });
    return hasFired;
  }

  /** Replaces a schedule's record with what `decide` gives. Resolves to `false` if another process is at it. */
  async #change(base: string, decide: (old?: ScheduleRecord) => Promise<ScheduleRecord | undefined>): Promise<boolean> {
    const { store } = this.#agent;
    const leases = new Map<string, Lease>();
    try {
      for (const id of SLOTS.map((slot) => `${base}:${slot}`)) {
        const lease = await store.acquire(id);
        if (!lease) return false;
        leases.set(id, lease);
      }
      const [old, stale] = await this.#records(base);
      if (stale) await this.#delete(idOf(base, stale), leases);
      const record = await decide(old);
      if (record === old) return true;
      if (record) {
        const id = idOf(base, record);
        if (!(await store.append(id, this.#entries(record), { at: 0, durable: true, lease: leases.get(id) }))) {
          throw new AgentError('store', `Session "${id}" is in the way of a schedule. Delete it.`);
        }
      }
      if (old) await this.#delete(idOf(base, old), leases);
      return true;
    } finally {
      await Promise.all([...leases.values()].map((lease) => lease.release()));
    }
  }

  #baseOf(name: string): string {
    checkScheduleName(name);
    return `${SCHEDULE_PREFIX}${escaped(this.#name ?? '')}:${escaped(name)}`;
  }

  /** Newest first. There are two only after a crash in a change. */
  async #records(base: string): Promise<ScheduleRecord[]> {
    const found = await Promise.all(SLOTS.map((slot) => this.#read(`${base}:${slot}`)));
    return found.filter((one) => one !== undefined).sort((a, b) => b.serial - a.serial);
  }

  async #delete(id: string, leases: ReadonlyMap<string, Lease>): Promise<void> {
    await leases.get(id)?.confirm?.();
    await this.#agent.store.delete(id);
  }

  async #read(id: string): Promise<ScheduleRecord | undefined> {
    const [first] = await this.#agent.store.read(id);
    const record =
      first?.type === 'note' && first.key === NOTE ? (first.value as unknown as ScheduleRecord) : undefined;
    if (!record || record.v <= VERSION) return record;
    throw new AgentError('newer_format', `A newer version stored the schedule in "${id}". Upgrade @x/runner.`);
  }

  #entries(record: ScheduleRecord): Entry[] {
    const wait = { id: NOTE, key: NOTE, kind: 'wait', payload: null, expiresAt: record.next };
    return toEntries([
      { type: 'note', key: NOTE, value: JSON.parse(JSON.stringify(record)) },
      { type: 'queued-run', key: NOTE, owner: record.schedule.owner, agent: this.#name, wait },
    ]);
  }
}

/** Keeps the colons of an id for its own parts. */
function escaped(name: string): string {
  return name.replace(/[%:/]/g, encodeURIComponent);
}

function idOf(base: string, { serial }: ScheduleRecord): string {
  return `${base}:${serial % SLOTS.length}`;
}

function recordAfter(old: ScheduleRecord | undefined, schedule: StoredSchedule, next: number | undefined) {
  return next === undefined ? undefined : { v: VERSION, serial: (old?.serial ?? -1) + 1, next, schedule };
}
