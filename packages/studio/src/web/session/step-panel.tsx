import { useContext, useState } from 'preact/hooks';
import type { Detail } from '../../view/shapes.js';
import { isWork } from '../../view/step.js';
import { count, dateTime, dollars, duration, share } from '../format.js';
import { AbilitiesContext, useLoad } from '../hooks.js';
import { Fields, Fold, Parts } from '../parts/content.js';
import { Alert, Status, Tabs } from '../parts/controls.js';
import { setQuery } from '../route.js';
import { source } from '../source.js';
import { ForkDialog } from './fork-dialog.js';
import { RequestView } from './request.js';
import type { Numbered } from './rows.js';
import { StepLink } from './step-link.js';

interface Props {
  readonly session: string;
  readonly row: Numbered;
  readonly byKey: ReadonlyMap<string, Numbered>;
  readonly tab?: string;
}

/** All about the selected step. */
export function StepPanel({ session, row, byKey, tab }: Props) {
  const { agent } = useContext(AbilitiesContext);
  const [isForking, setForking] = useState(false);
  const { data, error } = useLoad(() => source.detail(session, row.key), [row.status, row.ms, row.preview]);
  const showsRequest = data?.hasRequest && tab === 'request';
  return (
    <aside class="card panel" tabIndex={-1} aria-label={`Step ${row.number}`}>
      <header>
        <h2>
          <span class="dim">Step {row.number}</span> {row.title}
        </h2>
        <button
          type="button"
          class="quiet close"
          aria-label="Close the step"
          onClick={() => setQuery({ step: undefined })}
        >
          ×
        </button>
        {data && <Facts row={row} detail={data} />}
        <div class="actions">
          {data?.hasRequest && (
            <Tabs
              label="Part"
              name="tab"
              value={tab}
              choices={[
                ['', 'Reply'],
                ['request', 'Request'],
              ]}
            />
          )}
          {agent && data?.forkAt !== undefined && (
            <button type="button" onClick={() => setForking(true)}>
              Fork here
            </button>
          )}
        </div>
      </header>
      <Alert error={error} />
      {!!data?.failure?.length && (
        <div class="notice bad">
          <Parts content={data.failure} />
        </div>
      )}
      {showsRequest && <RequestView session={session} row={row} byKey={byKey} />}
      {data && !showsRequest && (
        <>
          {data.related.map(({ label, keys }) => (
            <Fold key={label} label={`${label} (${keys.length})`} open={keys.length <= 50}>
              {keys
                .flatMap((key) => byKey.get(key) ?? [])
                .map((other) => (
                  <StepLink key={other.key} row={other} />
                ))}
            </Fold>
          ))}
          <Fields fields={data.fields} />
        </>
      )}
      {data && isForking && <ForkDialog session={session} row={row} detail={data} onClose={() => setForking(false)} />}
    </aside>
  );
}

function Facts({ row, detail: { start, usage } }: { row: Numbered; detail: Detail }) {
  return (
    <p class="dim about">
      <Status status={row.status} isProblem={row.isProblem} />
      {row.path !== 'root' && <span>{row.path}</span>}
      <span>{dateTime(start)}</span>
      {(isWork(row) || row.ms > 0) && <span>{duration(row.ms)}</span>}
      {usage && (
        <span>
          {count(usage.input)} in, {share(usage.cachedInput, usage.input)} cached, {count(usage.output)} out
        </span>
      )}
      {!!row.cost && <span>{dollars(row.cost)}</span>}
    </p>
  );
}
