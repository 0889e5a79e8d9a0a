// Prints the URL of each module that importing the meta package loads.
import { writeSync } from 'node:fs';
import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

export function load(url, context, next) {
  writeSync(1, `${url}\n`);
  return next(url, context);
}

if (isMainThread) {
  register(import.meta.url);
  await import('../dist/index.js');
}
