export { type ClientOptions, type RunnerClient, runnerClient } from './client.js';
export type { Publisher } from './live/publisher.js';
export { Schedules } from './schedule/records.js';
export {
  checkSchedule,
  checkScheduleName,
  fireSchedule,
  nextFiring,
  type StoredSchedule,
} from './schedule/schedule.js';
