import { setTimeout as sleep } from 'node:timers/promises';
import { type AgentEvent, abortable } from '@x/agent-base';
import { type Job, PROTOCOL_VERSION } from '../protocol.js';
import { type Batch, CHANNEL_PATIENCE_MS, type EventChannel, type WireEvent } from './channel.js';

/** Keeps a streaming run to 20 messages a second. */
const BATCH_MS = 50;

/** Sends the events of one run on one worker, in order and in batches. A channel's failure never fails the run. */
export class Publisher {
  readonly #channel: EventChannel;
  readonly #job: Job;
  readonly #sender = crypto.randomUUID();
  #waiting: WireEvent[] = [];
  #sending: Promise<void> | undefined;
  #number = 0;
  #isClosed = false;

  constructor(channel: EventChannel, job: Job) {
    this.#channel = channel;
    this.#job = job;
  }

  readonly send = (event: AgentEvent): void => {
    // The client learns of the end from Temporal, which alone knows that no other worker will go on.
    if (this.#isClosed || (event.type === 'run-finished' && event.session === this.#job.session)) return;
    this.#waiting.push(toWire(event));
    this.#sending ??= this.#sendAll();
  };

  /** Takes no more events. */
  stop(): void {
    this.#isClosed = true;
  }

  /** Stops, and waits until what it has taken is sent. */
  async close(): Promise<void> {
    this.stop();
    if (this.#sending) await abortable(this.#sending, AbortSignal.timeout(CHANNEL_PATIENCE_MS)).catch(() => {});
  }

  async #sendAll(): Promise<void> {
    while (this.#waiting.length > 0) {
      await sleep(this.#isClosed ? 0 : BATCH_MS);
      const { session, input } = this.#job;
      const events = this.#waiting;
      this.#waiting = [];
      const batch: Batch = { v: PROTOCOL_VERSION, sender: this.#sender, number: this.#number++, input, events };
      try {
        await this.#channel.publish(session, JSON.stringify(batch));
      } catch {
        // Readers see the gap in the numbers.
      }
    }
    this.#sending = undefined;
  }
}

function toWire(event: AgentEvent): WireEvent {
  if (event.type !== 'run-finished' || !event.error) return event;
  return { ...event, error: { ...event.error, message: event.error.message } };
}
