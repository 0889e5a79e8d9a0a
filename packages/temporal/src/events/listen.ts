import { AgentError, type AgentEvent, abortable, type RunResult } from '@x/agent-base';
import { type Job, PROTOCOL_VERSION } from '../protocol.js';
import { type Batch, CHANNEL_PATIENCE_MS, type EventChannel, type WireEvent } from './channel.js';
import { Mender } from './mender.js';

/** Passes on a run's events while `work` waits for it, and ends with `run-finished`. `emit` must not throw. */
export async function listen(
  channel: EventChannel,
  { session, input }: Pick<Job, 'session' | 'input'>,
  emit: (event: AgentEvent) => void,
  work: () => Promise<RunResult>,
): Promise<RunResult> {
  const mender = new Mender(session, emit);
  const marker: Batch = { v: PROTOCOL_VERSION, sender: crypto.randomUUID(), number: 0, events: [] };
  let last: Batch | undefined;
  let onMarker = (): void => {};

  const unsubscribe = await channel.subscribe(session, (message) => {
    const batch: Batch = JSON.parse(message);
    if (batch.sender === marker.sender) onMarker();
    if (batch.v > PROTOCOL_VERSION || batch.events.length === 0 || (input && batch.input !== input)) return;
    if (last && (batch.sender !== last.sender || batch.number !== last.number + 1)) mender.gap();
    last = batch;
    for (const event of batch.events) mender.pass(fromWire(event));
  });

  /** The worker published before it reported the end, so once a message sent now is back, all of its are in. */
  async function catchUp(): Promise<void> {
    const back = new Promise<void>((resolve) => {
      onMarker = resolve;
    });
    const roundTrip = Promise.all([back, channel.publish(session, JSON.stringify(marker))]);
    await abortable(roundTrip, AbortSignal.timeout(CHANNEL_PATIENCE_MS)).catch(() => {});
    unsubscribe();
  }

  try {
    const result = await work().finally(catchUp);
    mender.finish(result);
    emit({ type: 'run-finished', outcome: result.status, result, session });
    return result;
  } catch (thrown) {
    const error = thrown as AgentError;
    const outcome = error.code === 'cancelled' ? 'cancelled' : error.code === 'max_steps' ? 'out-of-steps' : 'failed';
    emit({ type: 'run-finished', outcome, error, session });
    throw error;
  }
}

function fromWire({ error, ...event }: WireEvent): AgentEvent {
  return (error ? { ...event, error: new AgentError(error.code, error.message, error) } : event) as AgentEvent;
}
