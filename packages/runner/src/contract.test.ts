import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memoryStore } from '@x/agent-base';
import { fileStore } from '@x/sessions';
import { afterAll, describe, it } from 'vitest';
import { createRunner } from './index.js';
import { runnerContract } from './testing.js';

const dir = mkdtempSync(join(tmpdir(), 'runner-'));
afterAll(() => rmSync(dir, { recursive: true }));

const stores = {
  memory: memoryStore,
  files: () => fileStore(mkdtempSync(join(dir, 'store-'))),
  'five methods': () => {
    const { read, append, acquire, list, delete: remove } = memoryStore();
    return { read, append, acquire, list, delete: remove };
  },
};

describe.concurrent.each(Object.entries(stores))('createRunner on %s', (_, store) => {
  for (const { name, run } of runnerContract({ store, runner: (agent) => createRunner(agent) })) it(name, run);
});
