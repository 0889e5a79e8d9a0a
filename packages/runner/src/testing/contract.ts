import { EVENT_RULES } from './event-rules.js';
import { RUN_RULES } from './run-rules.js';
import { WAIT_RULES } from './wait-rules.js';
import { type RunnerSetup, World } from './world.js';

/** One rule of the contract. `run` rejects if the runner breaks it. */
export interface RunnerCheck {
  readonly name: string;
  run(): Promise<void>;
}

/** The rules that every `Runner` must keep, for any test runner. They use real timers, and may run side by side. */
export function runnerContract(setup: RunnerSetup): RunnerCheck[] {
  return Object.entries({ ...RUN_RULES, ...WAIT_RULES, ...EVENT_RULES }).map(([name, rule]) => ({
    name,
    async run() {
      const world = await World.create(setup);
      await rule(world).finally(() => world.close());
    },
  }));
}
