import { AgentError } from '@x/agent-base';
import { createFiles, DEFAULT_HIDDEN_FILES, type FilesOptions } from '@x/tools-fs';
import type { FileReader } from '../terminal/approval.js';
import { type Project, reachOf, stateNames } from './project.js';

const MAX_DIFFED_CHARS = 1_000_000;

export function fileRules(project: Project): FilesOptions {
  return { root: reachOf(project), cwd: project.root, hidden: [...DEFAULT_HIDDEN_FILES, ...stateNames(project)] };
}

/** Reads by the rules of the file tools, so that a link cannot lead to a secret or out of the folder. */
export async function readConfined(project: Project, path: string, maxChars: number): Promise<string> {
  const { text, next } = await createFiles({ ...fileRules(project), maxChars }).read(path);
  if (next) throw new AgentError('config', `It has over ${maxChars.toLocaleString('en-US')} characters. Shorten it.`);
  return text;
}

export function fileReader(project: Project): FileReader {
  return (path) =>
    readConfined(project, path, MAX_DIFFED_CHARS).catch((error) => (error.code === 'not_found' ? '' : undefined));
}
