// Takes a file's lock, says so, and keeps it. With `alpine`, the lock library takes this system for Alpine Linux.
import fs from 'node:fs';
import { tryLockFile } from '../dist/index.js';

const [path, system] = process.argv.slice(2);
if (system === 'alpine') {
  const { existsSync } = fs;
  fs.existsSync = (file) => file === '/etc/alpine-release' || existsSync(file);
}
const file = await tryLockFile(path, 'create');
console.log(file === 'busy' ? 'busy' : 'locked');
process.stdin.resume();
