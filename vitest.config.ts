import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const integration = '**/*.integration.test.ts';
const modules = '**/node_modules/**';

export default defineConfig({
  test: {
    projects: [
      // Needs only Node.
      {
        test: {
          name: 'unit',
          include: ['{packages,examples}/**/*.test.ts'],
          exclude: [integration, modules],
          // Vitest would leave a core free, but many of these tests wait for timers or processes.
          maxWorkers: availableParallelism() + 1,
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      // Needs servers or outside recordings; the scripts in .ci/suites provide them.
      {
        test: {
          name: 'integration',
          include: [integration],
          exclude: [modules],
          sequence: { groupOrder: 1 },
          testTimeout: 300_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});
