import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isWork } from '../../view/step.js';
import { dollars, duration } from '../format.js';
import { Status } from '../parts/controls.js';
import { linkWith, setQuery } from '../route.js';
import type { Numbered, Shown } from './rows.js';

/** Every row has this height, so the place of any row is known without drawing those before it. */
const ROW_PX = 46;
const SPARE_ROWS = 10;

interface Props {
  readonly timeline: Shown;
  readonly rows: readonly Numbered[];
  readonly selected?: Numbered;
  /** Changes with the filter and the order. */
  readonly arrangement: string;
  readonly isNested: boolean;
}

/** The steps. Only those in view are drawn, and while the list is scrolled to its end it follows a live run. */
export function TimelineList({ timeline, rows, selected, arrangement, isNested }: Props) {
  const list = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const drawnCount = useRef(timeline.status === 'running' ? 0 : Infinity);

  function scrollTo(element: HTMLElement, position: number): void {
    element.scrollTop = position;
    setTop(element.scrollTop);
  }

  useLayoutEffect(() => {
    const element = list.current as HTMLElement;
    const wasAtEnd = element.scrollTop + element.clientHeight >= (drawnCount.current - 1) * ROW_PX;
    if (wasAtEnd && isNested && !selected && timeline.rows.length > drawnCount.current)
      scrollTo(element, element.scrollHeight);
    drawnCount.current = rows.length;
  }, [timeline.rows]);

  const drawnArrangement = useRef(arrangement);
  useLayoutEffect(() => {
    const element = list.current as HTMLElement;
    if (drawnArrangement.current !== arrangement) return scrollTo(element, 0);
    const at = selected ? rows.indexOf(selected) * ROW_PX : -1;
    const isInView = at >= element.scrollTop && at + ROW_PX <= element.scrollTop + element.clientHeight;
    if (at >= 0 && !isInView) scrollTo(element, at - element.clientHeight / 2);
  }, [selected?.key, arrangement]);
  useLayoutEffect(() => {
    drawnArrangement.current = arrangement;
  });

  const lastSelected = useRef<HTMLElement>();
  useLayoutEffect(() => {
    lastSelected.current = list.current?.querySelector<HTMLElement>('[aria-current]') ?? lastSelected.current;
    // The focus follows the selection, and comes back from a panel that closes. It is not taken from a field.
    const isFree = document.activeElement === document.body || list.current?.contains(document.activeElement);
    if (isFree) lastSelected.current?.focus({ preventScroll: true });
  }, [selected?.key]);

  function move(event: KeyboardEvent, index: number): void {
    if (event.key === 'Enter' && rows[index] === selected) {
      event.preventDefault();
      document.querySelector<HTMLElement>('.panel')?.focus();
    }
    const to = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: rows.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    if (rows[to]) setQuery({ step: rows[to].key });
  }

  const first = Math.max(0, Math.floor(top / ROW_PX) - SPARE_ROWS);
  const drawn = rows.slice(first, first + Math.ceil(innerHeight / ROW_PX) + 2 * SPARE_ROWS);
  const indexes = drawn.map((_, index) => first + index);
  // The selected row is always drawn, so that it keeps the focus.
  const at = selected ? rows.indexOf(selected) : -1;
  if (at >= 0 && !indexes.includes(at)) indexes[at < first ? 'unshift' : 'push'](at);

  return (
    <div ref={list} class="card timeline" onScroll={(event) => setTop(event.currentTarget.scrollTop)}>
      <ol aria-label="Steps" style={{ height: `${rows.length * ROW_PX}px` }}>
        {indexes.map((index) => {
          const row = rows[index] as Numbered;
          return (
            <li key={row.key} style={{ top: `${index * ROW_PX}px`, height: `${ROW_PX}px` }}>
              <a
                class={`row ${row.kind}${row.isProblem ? ' problem' : ''}${row.isCopied ? ' copied' : ''}`}
                href={linkWith({ step: row.key })}
                aria-current={index === at ? 'step' : undefined}
                tabIndex={index === at || (at < 0 && index === Math.ceil(top / ROW_PX)) ? 0 : -1}
                onKeyDown={(event) => move(event, index)}
              >
                <Cells row={row} timeline={timeline} depth={isNested ? row.depth : 0} />
              </a>
            </li>
          );
        })}
      </ol>
      {rows.length === 0 && <p class="empty">No step matches.</p>}
      {timeline.status === 'running' && (
        <p class="working">
          <Status status="running" /> <span>{timeline.draft?.slice(-200)}</span>
        </p>
      )}
    </div>
  );
}

function Cells({ row, timeline, depth = 0 }: { row: Numbered; timeline: Shown; depth?: number }) {
  const percent = (ms: number): number => Math.min(100, (100 * ms) / (timeline.clockMs || 1));
  const left = percent(row.offset);
  const width = isWork(row) ? Math.min(percent(row.ms), 100 - left) : 0;
  return (
    <>
      <span class="number">{row.number}</span>
      <span class="name" style={{ marginLeft: `${depth * 18}px` }}>
        <strong>{row.kind === 'model' ? row.title.replace(/^[^/]+\//, '') : row.title}</strong>
        <small>
          {row.path !== timeline.agents[0]?.path && <span class="path">{row.path.replace(/^root\//, '')}</span>}
          {row.status !== 'ok' && <Status status={row.status} isProblem={row.isProblem} />} {row.preview}
        </small>
      </span>
      <span class="track">
        <i style={{ left: `${left}%`, width: `${width}%` }} />
      </span>
      <span class="figures figure">
        <span class="time">{(isWork(row) || row.ms > 0) && duration(row.ms)}</span>
        {!isWork(row) && row.ms > 0 && <small>waited</small>}
        {!!row.cost && <small>{dollars(row.cost)}</small>}
      </span>
    </>
  );
}
