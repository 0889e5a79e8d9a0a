export { type RunnerCheck, runnerContract } from './testing/contract.js';
export type { RunnerSetup } from './testing/world.js';
