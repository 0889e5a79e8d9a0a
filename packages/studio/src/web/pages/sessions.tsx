import { useState } from 'preact/hooks';
import { sessionLink } from '../../view/links.js';
import type { Listed, Listing } from '../../view/shapes.js';
import { age, compact, dateTime, knownCost, plural } from '../format.js';
import { useKeys, useLoad, useTitle } from '../hooks.js';
import { Chart } from '../parts/chart.js';
import { Alert, moveFocus, Search, Select, Status, Tabs } from '../parts/controls.js';
import { type Route, setQuery } from '../route.js';
import { embedded, families, get, offlineView } from '../source.js';

const PAGE = 50;
const HOUR_MS = 3_600_000;
const STATUSES = ['running', 'paused', 'completed', 'failed', 'out-of-steps', 'cancelled'];
const SPANS = [
  ['1', '24 hours'],
  ['', '14 days'],
  ['90', '90 days'],
] as const;

/** The bars of the charts: whole hours for one day, and else days from the browser's midnight. */
function spanOf(days: number) {
  const [periods, periodMs] = days === 1 ? [24, HOUR_MS] : [days, 24 * HOUR_MS];
  const last = days === 1 ? Math.floor(Date.now() / HOUR_MS) * HOUR_MS : new Date().setHours(0, 0, 0, 0);
  return { periods, periodMs, from: last - (periods - 1) * periodMs };
}

export function SessionsPage({ query }: Pick<Route, 'query'>) {
  const { text, owner, status, minCost, order } = query;
  const days = query.days === '1' ? 1 : query.days === '90' ? 90 : 14;
  const [limit, setLimit] = useState(PAGE);
  const filter = { text, owner, status, minCost: Number(minCost?.replace('$', '')) || undefined, order, limit };
  const load = () => get<Listing>('sessions', { ...filter, ...spanOf(days) });
  const { data, error } = useLoad(load, [...Object.values(filter), days], () => 1000);
  useTitle('Sessions');
  // Noon, so that a change of summer time cannot move a bar to the day before.
  const label = (start: number) =>
    days === 1
      ? new Date(start).toLocaleTimeString(undefined, { timeStyle: 'short' })
      : new Date(start + 12 * HOUR_MS).toLocaleDateString(undefined, { month: 'short', day: 'numeric' });
  const periods = data?.periods ?? [];

  return (
    <main class="page">
      <header class="heading">
        <h1>Sessions</h1>
        <Tabs label="Span of the charts" name="days" value={query.days} choices={SPANS} />
      </header>
      <Alert error={error} />
      <div class="charts">
        <Chart
          title="Cost"
          periods={periods}
          series={['cost']}
          label={label}
          describe={({ cost, unpriced }) => knownCost(cost, unpriced > 0)}
        />
        <Chart
          title="Failures"
          periods={periods}
          series={['failedRuns', 'failedRequests']}
          label={label}
          describe={(sums) => (
            <>
              <span class="legend failedRuns">{plural(sums.failedRuns, 'run')}</span>{' '}
              <span class="legend failedRequests">{plural(sums.failedRequests, 'request')}</span>
            </>
          )}
        />
      </div>
      <div class="filters">
        <Search label="Search titles and ids" value={text} />
        <input
          aria-label="Owner"
          placeholder="Owner"
          list="owners"
          value={owner ?? ''}
          onInput={(event) => setQuery({ owner: event.currentTarget.value })}
        />
        <datalist id="owners">
          {data?.owners.map((one) => (
            <option key={one} value={one} />
          ))}
        </datalist>
        <Select
          label="Status"
          name="status"
          value={status}
          choices={[['', 'Any status'], ...STATUSES.map((one) => [one, one] as const)]}
        />
        <input
          inputMode="decimal"
          aria-label="Least cost in dollars"
          placeholder="Cost from $"
          value={minCost ?? ''}
          onInput={(event) => setQuery({ minCost: event.currentTarget.value.replace(',', '.') })}
        />
        <Select
          label="Order"
          name="order"
          value={order}
          choices={[
            ['', 'Newest first'],
            ['cost', 'Costliest first'],
          ]}
        />
      </div>
      {data && (
        <>
          <p class="dim tally">
            {plural(data.count, 'session')}, cost {knownCost(data.cost, data.isPartlyPriced)}
            {!data.isComplete && ' so far. Counting the older ones…'}
          </p>
          <SessionList sessions={data.sessions} />
          {data.count === 0 && data.isComplete && (
            <p class="empty">
              {text || owner || status || minCost
                ? 'No session matches.'
                : 'No sessions yet. Run an agent, and they appear here.'}
            </p>
          )}
          {data.count > limit && (
            <button type="button" onClick={() => setLimit(limit + 4 * PAGE)}>
              Show more
            </button>
          )}
        </>
      )}
    </main>
  );
}

/** The sessions of an offline file that holds several. */
export function OfflineList() {
  const title = embedded?.title ?? 'Sessions';
  useTitle(title);
  const sessions = families.map(([{ id, entries }]): Listed => {
    const { totals, ...about } = offlineView(id).timeline();
    const { usage, cost, unpriced } = totals;
    return {
      ...about,
      updatedAt: entries.at(-1)?.at ?? 0,
      tokens: usage.input + usage.output,
      cost,
      isPartlyPriced: unpriced.length > 0,
    };
  });
  return (
    <main class="page">
      <h1>{title}</h1>
      <SessionList sessions={sessions} />
    </main>
  );
}

function SessionList({ sessions }: { sessions: readonly Listed[] }) {
  useKeys({ j: () => moveFocus('.sessions a', 1), k: () => moveFocus('.sessions a', -1) });
  return (
    <ul class="card sessions">
      {sessions.map((one) => (
        <li key={one.id}>
          <a class="session-link" href={sessionLink(one.id)}>
            <span class="what">
              <strong>{one.title || one.id}</strong>
              <small>
                <span class="dim">
                  {one.id}
                  {one.forkOf && ` · fork of ${one.forkOf}`}
                </span>
                {one.error && <span class="error"> · {one.error}</span>}
              </small>
            </span>
            <span class="state">
              <Status status={one.status} />
            </span>
            <span class="owner dim">{one.owner}</span>
            <span class="tokens figure dim">{one.tokens !== undefined && `${compact(one.tokens)} tokens`}</span>
            <span class="figure">{knownCost(one.cost, one.isPartlyPriced)}</span>
            <span class="figure dim" title={dateTime(one.updatedAt)}>
              {age(one.updatedAt)}
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}
