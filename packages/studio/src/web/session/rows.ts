import type { Row, TimelineUpdate } from '../../view/shapes.js';
import { isWork } from '../../view/step.js';
import type { Route } from '../route.js';
import { source } from '../source.js';

/** A row with its number, which sorting and filtering leave as it is. */
export type Numbered = Row & { readonly number: number };
export type Shown = Omit<TimelineUpdate, 'rows'> & { readonly rows: readonly Numbered[] };

export const FILTERS: readonly { value: string; label: string; test(row: Row): boolean }[] = [
  { value: '', label: 'All', test: () => true },
  { value: 'model', label: 'Requests', test: ({ kind }) => kind === 'model' },
  { value: 'tool', label: 'Calls', test: ({ kind }) => kind === 'tool' },
  { value: 'approval', label: 'Approvals', test: ({ kind }) => kind === 'approval' || kind === 'question' },
  { value: 'edit', label: 'Compactions', test: ({ kind }) => kind === 'edit' },
  { value: 'problem', label: 'Problems', test: ({ isProblem }) => isProblem === true },
];

/** Asks only for the rows that have changed since `last`. */
export async function loadTimeline(session: string, last?: Shown): Promise<Shown> {
  const update = await source.timeline(session, last?.version);
  if (last?.version === update.version) return { ...update, rows: last.rows };
  const fresh = update.rows.map((row, index) => ({ ...row, number: update.keep + index + 1 }));
  return { ...update, rows: [...(last?.rows.slice(0, update.keep) ?? []), ...fresh] };
}

/** The rows that the query asks for, in its order. A wait for a person is not slow work, so it sorts last. */
export function arrange(rows: readonly Numbered[], { show, order, text = '' }: Route['query']): Numbered[] {
  const filter = FILTERS.find(({ value }) => value === show);
  const words = text.trim().toLowerCase();
  const textOf = ({ path, title, status, preview }: Row) => `${path} ${title} ${status ?? ''} ${preview}`.toLowerCase();
  const found = rows.filter((row) => (filter?.test(row) ?? true) && (!words || textOf(row).includes(words)));
  const weight = (row: Row): number => (order === 'cost' ? (row.cost ?? -1) : isWork(row) ? row.ms : -1);
  return order ? found.sort((a, b) => weight(b) - weight(a)) : found;
}
