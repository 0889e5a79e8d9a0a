export { createRunner, type RunnerOptions } from './create-runner.js';
export type {
  JoinOptions,
  Runner,
  RunnerRunOptions,
  Schedule,
  SessionEvent,
  StartOptions,
  SubscribeOptions,
} from './runner.js';
export { type WaitToolsOptions, waitTools } from './wait-tools.js';
export type { ErrorSource } from './worker/worker.js';
