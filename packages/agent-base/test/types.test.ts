import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('types flow from schemas to arguments, and from tools to the context', () => {
  const tsc = `${import.meta.dirname}/../../../node_modules/typescript/bin/tsc`;
  const flags = '--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target es2023'.split(' ');
  const { stdout, status } = spawnSync(process.execPath, [tsc, ...flags, `${import.meta.dirname}/types.test-d.ts`]);
  expect([String(stdout), status]).toEqual(['', 0]);
});
