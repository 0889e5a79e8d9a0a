import { serialBy } from '@x/agent-base/kit';
import type { Runner } from '@x/runner';
import { readFamily } from '../logs.js';
import type { Family } from '../view/family.js';
import { type Redact, withoutLastWord } from '../view/redacted.js';
import { SessionView } from '../view/session-view.js';
import type { Timeline, TimelineUpdate } from '../view/shapes.js';

/** A session as it was last read. */
export interface Snapshot {
  readonly logs: Family;
  readonly view: SessionView;
  readonly timeline: Timeline;
  readonly version: string;
  /** The snapshot before this one, and how many of its first rows still hold. */
  readonly before?: { readonly version: string; readonly keep: number };
}

interface Open {
  snapshot: Snapshot;
  /** The text of the reply that is streaming, which is in no log yet. Not set until the session is followed. */
  draft?: string;
  readonly closing: AbortController;
  readonly timer: NodeJS.Timeout;
}

const IDLE_MS = 60_000;
const MAX_OPEN = 8;

/** The sessions that pages are showing. Each is kept up to date from the new entries of its logs. */
export class OpenSessions {
  readonly #runner: Runner;
  readonly #redact: Redact;
  readonly #open = new Map<string, Open>();
  readonly #inTurn = serialBy<string>();
  #reading = 0;

  constructor(runner: Runner, redact: Redact) {
    this.#runner = runner;
    this.#redact = redact;
  }

  /** Whether a session is being read, which a person is waiting for. */
  get isBusy(): boolean {
    return this.#reading > 0;
  }

  read(id: string): Promise<Snapshot> {
    this.#reading++;
    return this.#inTurn(id, async () => {
      const known = this.#open.get(id)?.snapshot;
      const logs = await readFamily(this.#runner.store, id, known?.logs);
      const snapshot = known && markOf(known.logs) === markOf(logs) ? known : this.#snapshot(logs, known);
      const open = this.#open.get(id) ?? this.#add(id, snapshot);
      open.snapshot = snapshot;
      // A subscription reads the whole log again, which an idle session has no use for.
      if (open.draft === undefined && snapshot.timeline.status === 'running') this.#follow(id, open);
      open.timer.refresh();
      return snapshot;
    }).finally(() => this.#reading--);
  }

  /** What a page that has the version `since` lacks. */
  async update(id: string, since: string | undefined): Promise<TimelineUpdate> {
    const { timeline, version, before } = await this.read(id);
    const keep = since === version ? timeline.rows.length : before && since === before.version ? before.keep : 0;
    // The last word may be the first half of a secret.
    const draft = timeline.status === 'running' ? withoutLastWord(this.#open.get(id)?.draft ?? '') : '';
    return { ...timeline, rows: timeline.rows.slice(keep), version, keep, draft: this.#redact(draft) };
  }

  close(ids: Iterable<string> = [...this.#open.keys()]): void {
    for (const id of ids) {
      this.#open.get(id)?.closing.abort();
      clearTimeout(this.#open.get(id)?.timer);
      this.#open.delete(id);
    }
  }

  #snapshot(logs: Family, known: Snapshot | undefined): Snapshot {
    const view = new SessionView(logs, this.#redact);
    const timeline = view.timeline();
    const old = known?.timeline.rows ?? [];
    const changed = timeline.rows.findIndex((row, index) => JSON.stringify(row) !== JSON.stringify(old[index]));
    const keep = changed < 0 ? timeline.rows.length : changed;
    return { logs, view, timeline, version: crypto.randomUUID(), before: known && { version: known.version, keep } };
  }

  #add(id: string, snapshot: Snapshot): Open {
    this.close([...this.#open.keys()].slice(0, 1 - MAX_OPEN));
    const timer = setTimeout(() => this.close([id]), IDLE_MS).unref();
    const open: Open = { snapshot, closing: new AbortController(), timer };
    this.#open.set(id, open);
    return open;
  }

  #follow(id: string, open: Open): void {
    open.draft = '';
    const listen = async (): Promise<void> => {
      const options = { after: open.snapshot.logs[0].entries.length, signal: open.closing.signal };
      for await (const event of this.#runner.subscribe(id, options)) {
        if (event.path !== undefined) continue;
        if (event.type === 'text-delta') open.draft += event.text;
        else if (['reply', 'attempt-discarded', 'run-finished'].includes(event.type)) open.draft = '';
      }
    };
    // Without a draft the reply still appears once it is logged, and `read` reports a store that is away.
    listen().catch(() => {});
  }
}

function markOf(logs: Family): string {
  return JSON.stringify(logs.map(({ entries, isDriven }) => [entries.length, entries.at(-1)?.at, isDriven]));
}
