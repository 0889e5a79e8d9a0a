import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';

// Node pays for each file, and far more for the first that is CommonJS, whose exports it must find by parsing.
test('importing the meta package loads no library but zod, and no large built-in module', { timeout: 30_000 }, () => {
  const printed = execFileSync(process.execPath, [join(import.meta.dirname, 'loaded-files.mjs')], { encoding: 'utf8' });
  const libraries = new Set(printed.match(/(?<=node_modules\/)(?!.*node_modules\/)(@[^/]+\/)?[^/\n]+/g));
  expect([...libraries], 'Import it on first use, or name it in `inlinedDependencies`').toEqual(['zod']);
  const large = printed.match(/^node:(child_process|crypto|https?|net|readline|tls|util|worker_threads|zlib)$/gm);
  expect(large, 'Get it from `process.getBuiltinModule` where it is used').toBeNull();
});
