import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Period } from '../../view/shapes.js';

interface Props {
  readonly title: string;
  readonly periods: readonly Period[];
  /** Stacked from the bottom. Each is the name of a field, and of a class. */
  readonly series: readonly Exclude<keyof Period, 'start'>[];
  describe(sums: Period): ComponentChildren;
  label(start: number): string;
}

/** Bars over time. The caption gives the total, or the figures of the bar that is pointed at. */
export function Chart({ title, periods, series, describe, label }: Props) {
  const [pointed, setPointed] = useState<number>();
  const heightOf = (period: Period, upTo = series.length) =>
    series.slice(0, upTo).reduce((sum, name) => sum + period[name], 0);
  const highest = Math.max(...periods.map((period) => heightOf(period))) || 1;
  const total: Period = { start: 0, cost: 0, unpriced: 0, failedRuns: 0, failedRequests: 0 };
  for (const period of periods) for (const name of [...series, 'unpriced' as const]) total[name] += period[name];
  const shown = periods[pointed ?? -1];

  function onKeyDown({ key }: KeyboardEvent): void {
    const by = key === 'ArrowLeft' ? -1 : key === 'ArrowRight' ? 1 : 0;
    if (by) setPointed(Math.min(periods.length - 1, Math.max(0, (pointed ?? periods.length) + by)));
  }

  return (
    <figure class="card chart">
      <figcaption aria-live="polite">
        <span class="dim">
          {title}
          {shown && `, ${label(shown.start)}`}
        </span>
        <strong>{describe(shown ?? total)}</strong>
      </figcaption>
      <svg
        viewBox={`0 0 ${periods.length} 100`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`${title} over time`}
        tabindex={0}
        onKeyDown={onKeyDown}
        onBlur={() => setPointed(undefined)}
        onPointerLeave={() => setPointed(undefined)}
      >
        {periods.map((period, index) => (
          <g key={period.start} onPointerEnter={() => setPointed(index)}>
            <rect class={index === pointed ? 'slot pointed' : 'slot'} x={index} width={1} height={100} />
            {series.map((name, at) => (
              <rect
                key={name}
                class={name}
                x={index + 0.14}
                width={0.72}
                y={100 - (100 * heightOf(period, at + 1)) / highest}
                height={(100 * period[name]) / highest}
              />
            ))}
          </g>
        ))}
      </svg>
      <p class="axis dim">
        {[periods[0], periods.at(-1)].map((period) => period && <span key={period.start}>{label(period.start)}</span>)}
      </p>
    </figure>
  );
}
