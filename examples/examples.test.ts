import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

const cwd = import.meta.dirname;
const examples = readdirSync(cwd).filter((file) => file.endsWith('.ts') && !/^model\.|\.test\./.test(file));

test.each(examples)('%s prints what it says it does', async (file) => {
  const [, promised] = /^\/\/ Offline, it prints: (.+)$/m.exec(readFileSync(`${cwd}/${file}`, 'utf8')) ?? [];
  const env = { ...process.env, MODEL: '' };
  const { stdout } = await promisify(execFile)(process.execPath, ['--import', 'tsx', file], { cwd, env });
  expect(promised).toBeDefined();
  expect(stdout).toContain(promised);
});
