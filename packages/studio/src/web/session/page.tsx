import { useMemo } from 'preact/hooks';
import type { Waiting } from '../../view/shapes.js';
import { count } from '../format.js';
import { useKeys, useLoad, useTitle } from '../hooks.js';
import { Composer } from '../parts/composer.js';
import { Alert, Search, Select, Tabs } from '../parts/controls.js';
import { ELSEWHERE, WaitingCard } from '../parts/waiting-card.js';
import { type Route, setQuery } from '../route.js';
import { embedded, get } from '../source.js';
import { SessionHeader } from './header.js';
import { arrange, FILTERS, loadTimeline, type Numbered, type Shown } from './rows.js';
import { StepPanel } from './step-panel.js';
import { TimelineList } from './timeline.js';
import { TranscriptView } from './transcript.js';

const ORDERS = [
  ['', 'In order'],
  ['time', 'Slowest first'],
  ['cost', 'Costliest first'],
] as const;

export function SessionPage({ id, query }: { id: string; query: Route['query'] }) {
  const everyMs = (last?: Shown) => (last?.status === 'running' || last?.status === 'queued' ? 200 : 700);
  const { data, error } = useLoad<Shown>((last) => loadTimeline(id, last), [id], everyMs);
  useTitle(data?.title ? `${data.title} · ${id}` : id);
  if (data) return <Session timeline={data} error={error} query={query} />;
  return <main class="page">{error ? <Alert error={error} /> : <p class="empty">Reading the session…</p>}</main>;
}

function Session({ timeline, error, query }: { timeline: Shown; error?: string; query: Route['query'] }) {
  const { id, rows, version } = timeline;
  const { view, show, order, text, step } = query;
  const arranged = useMemo(() => arrange(rows, query), [rows, show, order, text]);
  const byKey = useMemo(() => new Map(rows.map((row) => [row.key, row])), [rows]);
  const filters = useMemo(() => FILTERS.map((one) => ({ ...one, size: rows.filter(one.test).length })), [rows]);
  // A link from outside names a reply's position, and so means the reply's first call.
  const selected = step ? (byKey.get(step) ?? byKey.get(`${step}-0`)) : undefined;
  const waiting = useLoad(async () => (embedded ? [] : get<Waiting[]>('waiting', { session: id })), [version]).data;

  const select = (row?: Numbered) => row && setQuery({ step: row.key, view: undefined });
  const at = selected ? arranged.indexOf(selected) : -1;
  useKeys({
    j: () => select(arranged[at + 1]),
    k: () => select(arranged.at(at < 0 ? -1 : Math.max(0, at - 1))),
    p: () => select([...arranged.slice(at + 1), ...arranged].find(({ isProblem }) => isProblem)),
    r: () => setQuery({ tab: query.tab ? undefined : 'request' }),
    t: () => setQuery({ view: view ? undefined : 'transcript' }),
    Escape: () => setQuery({ step: undefined }),
  });

  return (
    <main class={selected ? 'session has-panel' : 'session'} tabIndex={-1}>
      <SessionHeader timeline={timeline} />
      <section class="steps">
        <div class="filters">
          <Tabs
            label="View"
            name="view"
            value={view}
            choices={[
              ['', 'Timeline'],
              ['transcript', 'Transcript'],
            ]}
          />
          {view ? (
            timeline.agents.length > 1 && (
              <Select
                label="Agent"
                name="agent"
                value={query.agent}
                choices={timeline.agents.map(({ path }, index) => [index ? path : '', path])}
              />
            )
          ) : (
            <>
              <Select
                label="Show"
                name="show"
                value={show}
                choices={filters.map(({ value, label, size }) => [value, `${label} (${count(size)})`])}
              />
              <Select label="Order" name="order" value={order} choices={ORDERS} />
              <Search label="Find a step" value={text} />
            </>
          )}
        </div>
        <Alert error={error} />
        {view ? (
          <TranscriptView key={query.agent} timeline={timeline} byKey={byKey} path={query.agent} />
        ) : (
          <TimelineList
            timeline={timeline}
            rows={arranged}
            selected={selected}
            arrangement={[show, order, text].join()}
            isNested={!order}
          />
        )}
        <div class="pending">
          {waiting?.map((one) => (
            <WaitingCard key={one.id} waiting={one} />
          ))}
          {timeline.status === 'queued' && !timeline.canChat && (
            <p class="notice" role="status">
              {ELSEWHERE}
            </p>
          )}
        </div>
        {timeline.canChat && <Composer session={id} />}
      </section>
      {selected && <StepPanel key={selected.key} session={id} row={selected} byKey={byKey} tab={query.tab} />}
    </main>
  );
}
