import { join } from 'node:path';
import type { Project } from '../project/project.js';
import { readRecord, writeRecord } from './records.js';

const fileOf = ({ state }: Project, agent: string): string => join(state, 'current', `${agent}.json`);

/** The session that an agent continues. A new folder at an old path has none, and so inherits no `allow-always`. */
export function currentSession(project: Project, agent: string): string | undefined {
  const { session, folder } = readRecord(fileOf(project, agent));
  return typeof session === 'string' && folder === project.identity ? session : undefined;
}

export function setCurrentSession(project: Project, agent: string, session: string): void {
  writeRecord(fileOf(project, agent), { session, folder: project.identity });
}
