export { type EventChannel, type NotifyPool, postgresEvents } from '@x/sessions';
export {
  type TemporalAgent,
  type TemporalAgentOptions,
  type TemporalRunnerOptions,
  type TemporalRunOptions,
  temporalAgent,
  temporalRunner,
} from './temporal-runner.js';
export { type TemporalWorker, type TemporalWorkerOptions, temporalWorker } from './worker/worker.js';
