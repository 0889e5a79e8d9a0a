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
          testTimeout: 300_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});
