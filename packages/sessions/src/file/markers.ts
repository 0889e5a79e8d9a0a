// The file index is folders of files whose content means nothing.
// A marker such as `owner/DIGEST/NAME` says that a query should look at NAME.
import { folderOf } from '../indexing/owned.js';
import { digestOf, type IndexQuery, isUnownedFork } from '../indexing/query.js';
import type { IndexState } from '../indexing/state.js';
import { dueAtOf, isAddOnRecord, mayHaveApprovals, statusOf } from '../indexing/summary.js';
import { nameOf } from './names.js';

/** Timers are kept in folders of this span, so that finding those that are due reads few of them. */
const BUCKET_MS = 1_000_000;

/** Holds a marker for each session that is not running, by when it last moved, in folders of about three hours. */
export const NEWEST = 'newest';
const NEWEST_BUCKET_MS = 10_000_000;

/** Times in names have one width, so that they sort as text. */
const padded = (time: number): string => String(time).padStart(16, '0');

/** The folders that hold a marker for every match of a query, the most telling first. */
export function foldersFor(query: IndexQuery): string[] {
  const { parent, forkOf, owner, unownedForks, withApprovals, status } = query;
  const folders = [
    parent !== undefined && `parent/${digestOf(parent)}`,
    forkOf !== undefined && `fork/${digestOf(forkOf)}`,
    owner !== undefined && `owner/${digestOf(owner)}`,
    unownedForks && 'unowned-forks',
    withApprovals && 'approvals',
    // Most sessions are completed, so a folder of those would save nothing.
    status !== undefined && status !== 'completed' && status,
  ];
  return folders.filter((folder) => typeof folder === 'string');
}

export function recordMarkers(folder: string): string {
  return `records/${digestOf(folder)}`;
}

export function dueFolder(agent: string | null): string {
  return `due/${digestOf(agent)}`;
}

/** A session's markers, as paths within the index. */
export function markersOf(state: IndexState): string[] {
  if (state.length === 0) return [];
  const { parent, forkOf, owner, agent = null, movedAt } = state;
  const name = nameOf(state.id);
  const flags = { unownedForks: isUnownedFork(state), withApprovals: mayHaveApprovals(state) };
  const status = statusOf(state);
  const markers = foldersFor({ parent, forkOf, owner, status, ...flags }).map((at) => `${at}/${name}`);
  const folder = folderOf(state.id);
  if (folder) markers.push(`${recordMarkers(folder)}/${name}`);
  if (status !== 'running' && !isAddOnRecord(state)) {
    const time = Math.min(Math.max(0, Math.floor(movedAt)), Number.MAX_SAFE_INTEGER);
    markers.push(`${NEWEST}/${padded(time - (time % NEWEST_BUCKET_MS))}/${padded(time)}.${name}`);
  }
  const dueAt = dueAtOf(state);
  if (dueAt === undefined) return markers;
  // Runs come and go in a folder of their own, which leaves the listings of timers valid.
  const bucket = dueAt <= movedAt ? 0 : dueAt - (dueAt % BUCKET_MS);
  return [...markers, `${dueFolder(agent)}/${padded(bucket)}/${padded(dueAt)}.${digestOf(owner ?? null)}.${name}`];
}

/** What the file name of a marker under `due` says. */
export function parseDue(file: string): { dueAt: number; ownerDigest: string; name: string } {
  const [time, ownerDigest = '', name = ''] = file.split('.');
  return { dueAt: Number(time), ownerDigest, name };
}

/** What the file name of a marker under `newest` says. */
export function parseNewest(file: string): { time: number; name: string } {
  const [time, name = ''] = file.split('.');
  return { time: Number(time), name };
}

/** Whether a marker's folder goes when it is empty. The others would be made again for each run. */
export function isPassing(marker: string): boolean {
  return /^(owner|parent|fork|newest|records)\/|^due\/\w+\/0*[1-9]/.test(marker);
}
