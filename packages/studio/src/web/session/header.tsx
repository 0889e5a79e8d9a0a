import { useContext } from 'preact/hooks';
import { sessionLink } from '../../view/links.js';
import type { Totals } from '../../view/shapes.js';
import { count, dateTime, duration, knownCost, share } from '../format.js';
import { AbilitiesContext, useAction } from '../hooks.js';
import { Fold } from '../parts/content.js';
import { Alert, Status } from '../parts/controls.js';
import { linkWith } from '../route.js';
import { download, embedded, get, post } from '../source.js';
import type { Shown } from './rows.js';

function figuresOf({ requests, calls, usage, cost, unpriced }: Totals): [label: string, value: string][] {
  return [
    ['Cost', knownCost(cost, unpriced.length > 0)],
    ['Requests', count(requests)],
    ['Tool calls', count(calls)],
    ['Tokens in', count(usage.input)],
    ['Cache hits', share(usage.cachedInput, usage.input)],
    ['Tokens out', count(usage.output)],
  ];
}

/** The title, what can be done with the session, and the totals. */
export function SessionHeader({ timeline }: { timeline: Shown }) {
  const { id, title, status, owner, parent, forkOf, totals, agents, rows, canChat } = timeline;
  const { canExportCase } = useContext(AbilitiesContext);
  const { run, error } = useAction();
  const problems = rows.filter(({ isProblem }) => isProblem).length;
  const act = (name: string) => () => run(() => post(name, { session: id }));
  const saveCase = () => run(async () => download(`${id}.case.json`, await get('case', { session: id })));
  const linkTo = (session: string) => (embedded ? session : <a href={sessionLink(session)}>{session}</a>);
  return (
    <header class="summary">
      <div class="heading">
        <h1>{title || id}</h1>
        <div class="actions">
          {canChat && ['crashed', 'queued', 'failed', 'cancelled', 'out-of-steps'].includes(status) && (
            <button type="button" onClick={act('resume')}>
              Resume
            </button>
          )}
          {!embedded && !parent && ['running', 'queued', 'paused', 'crashed'].includes(status) && (
            <button type="button" class="danger" onClick={act('cancel')}>
              Cancel run
            </button>
          )}
          {canExportCase && (
            <button type="button" onClick={saveCase}>
              Save as test case
            </button>
          )}
        </div>
      </div>
      <p class="dim about">
        <Status status={status} />
        <span>{id}</span>
        {owner && <span>owner {embedded ? owner : <a href={`#/?${new URLSearchParams({ owner })}`}>{owner}</a>}</span>}
        {parent && <span>child of {linkTo(parent)}</span>}
        {forkOf && <span>fork of {linkTo(forkOf)}</span>}
        <span>{dateTime(timeline.createdAt)}</span>
        {totals.unpriced.length > 0 && <span>no known price: {totals.unpriced.join(', ')}</span>}
      </p>
      <Alert error={error} />
      <dl class="totals">
        {[...figuresOf(totals), ['Working time', duration(timeline.workingMs)]].map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
        <div>
          <dt>Problems</dt>
          <dd>
            {problems > 0 ? (
              <a class="error" href={linkWith({ show: 'problem', view: undefined })}>
                {count(problems)}
              </a>
            ) : (
              0
            )}
          </dd>
        </div>
      </dl>
      {agents.length > 1 && (
        <Fold label={`${agents.length} agents`}>
          <div class="agents">
            <table>
              <thead>
                <tr>
                  <th>Agent</th>
                  {figuresOf(totals).map(([label]) => (
                    <th key={label}>{label}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {agents.map((agent) => (
                  <tr key={agent.path}>
                    <th>{agent.path}</th>
                    {figuresOf(agent).map(([label, value]) => (
                      <td key={label}>{value}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        </Fold>
      )}
    </header>
  );
}
