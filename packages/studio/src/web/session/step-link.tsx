import { Status } from '../parts/controls.js';
import { linkWith } from '../route.js';
import type { Numbered } from './rows.js';

/** A line about a step, or only its number, that leads to its row. */
export function StepLink({ row, isBare }: { row: Numbered; isBare?: boolean }) {
  const href = linkWith({ step: row.key, view: undefined, show: undefined, text: undefined });
  if (isBare) return <a href={href}>step {row.number}</a>;
  return (
    <a
      class={`step-link ${row.isProblem ? 'problem' : row.kind}`}
      href={href}
      style={{ marginLeft: `${(row.depth ?? 0) * 18}px` }}
    >
      <span class="number">{row.number}</span> <strong>{row.title}</strong>{' '}
      {row.status !== 'ok' && <Status status={row.status} isProblem={row.isProblem} />}{' '}
      <span class="dim">{row.preview}</span>
    </a>
  );
}
