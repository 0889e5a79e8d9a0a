export {
  type TemporalAgent,
  type TemporalAgentOptions,
  type TemporalRunOptions,
  temporalAgent,
} from './client/temporal-agent.js';
export type { EventChannel } from './events/channel.js';
export { type NotifyPool, postgresEvents } from './events/postgres-events.js';
export { type TemporalWorker, type TemporalWorkerOptions, temporalWorker } from './worker/worker.js';
