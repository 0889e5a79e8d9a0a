import { postgresStore } from '@x/sessions';
import { onTestFinished } from 'vitest';
import { acrossProcesses } from '../../test/processes.js';

const url = process.env.DATABASE_URL;
if (!url) throw new Error('These tests need Postgres. Run .ci/suites/guard.sh.');

acrossProcesses(() => {
  const store = postgresStore(url);
  onTestFinished(() => store.close());
  return { store, where: { url } };
});
