import { existsSync, realpathSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { AgentError, messageOf } from '@x/agent-base';
import { isSecretFile } from '@x/agent-base/kit';
import { pathWithin, readText, realPathWithin } from '../load/read.js';
import { SKILL_FILE } from '../load/scan.js';
import type { Skill } from '../skill.js';

const MAX_LISTED = 100;
const MAX_BUNDLED_BYTES = 10 * 1024 * 1024;

/** People keep a skill's API keys beside its scripts. */
function isPrivate(path: string): boolean {
  return /(^|[\\/])\.git([\\/]|$)/i.test(path) || isSecretFile(path);
}

/** Stow and Home Manager link each file of a skill, so the folder that a trusted skill's file links to counts too. */
function foldersOf({ file, trusted }: Skill, folder: string): string[] {
  const source = trusted && file && existsSync(file) ? realpathSync.native(file) : '';
  return SKILL_FILE.test(basename(source)) ? [folder, dirname(source)] : [folder];
}

/** Names the skill's folder and its files, the nearest first. */
export async function filesText({ folder }: Skill): Promise<string> {
  if (!folder) return '';
  const files: string[] = [];
  const pending = [''];
  for (const directory of pending) {
    if (files.length > MAX_LISTED) break;
    const entries = await readdir(join(folder, directory), { withFileTypes: true }).catch(() => []);
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = directory + entry.name;
      if (isPrivate(path) || entry.name === 'node_modules' || SKILL_FILE.test(path)) continue;
      if (!entry.isDirectory()) files.push(path);
      else if (pending.length < MAX_LISTED) pending.push(`${path}/`);
    }
  }
  const list = JSON.stringify(files.slice(0, MAX_LISTED)) + (files.length > MAX_LISTED ? ' and more' : '');
  return `Its folder: ${folder}${files.length > 0 ? `\nIts files, to read with \`file\` when needed: ${list}` : ''}`;
}

export function readBundled(skill: Skill, path: string): string {
  const { name, folder: given } = skill;
  try {
    if (!given) throw new AgentError('not-found', 'The skill has no files.');
    const folder = realpathSync.native(given);
    const file = resolve(folder, path);
    // Checked before the disk is, so that the answer tells nothing of what exists outside.
    if (pathWithin(folder, file) === undefined)
      throw new AgentError('outside-folder', "The path is outside the skill's folder.");
    if (!existsSync(file)) throw new AgentError('not-found', 'There is no such file.');
    const folders = foldersOf(skill, folder);
    const real = realPathWithin(folders, file);
    const paths = [pathWithin(folder, file), ...folders.map((one) => pathWithin(one, real))];
    if (paths.some((one) => one && isPrivate(one))) throw new AgentError('private', 'The file may hold secrets.');
    return readText(real, MAX_BUNDLED_BYTES);
  } catch (cause) {
    throw new AgentError('skill_file', `Cannot read "${path}" of the skill "${name}". ${messageOf(cause)}`);
  }
}
