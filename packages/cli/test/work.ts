import { execSync } from 'node:child_process';
import { call } from './world.js';

export const run = (command, more = {}) => call('execute_command', { command, ...more });
export const edit = (path, old_text, new_text) => call('edit_file', { path, old_text, new_text });
export const sh = ({ folder, env }, command) => execSync(command, { cwd: folder, env, encoding: 'utf8' });

export async function trustedRepository(place) {
  sh(
    place,
    'git init -q && git config user.name a && git config user.email a@example.com && git add -A && git commit -qm first',
  );
  await place.cli(['trust']);
}
