import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { count } from '../format.js';
import { useLoad } from '../hooks.js';
import { Parts } from '../parts/content.js';
import { Alert, Status } from '../parts/controls.js';
import { Markdown } from '../parts/markdown.js';
import { source } from '../source.js';
import type { Numbered, Shown } from './rows.js';
import { StepLink } from './step-link.js';

const PAGE = 200;

/** One agent's conversation, newest last. */
export function TranscriptView({
  timeline,
  byKey,
  path,
}: {
  timeline: Shown;
  byKey: ReadonlyMap<string, Numbered>;
  path?: string;
}) {
  const { id, version, status, draft } = timeline;
  const [limit, setLimit] = useState(PAGE);
  const { data, error } = useLoad(() => source.transcript(id, limit, path), [version, limit]);
  const box = useRef<HTMLDivElement>(null);
  const fromEnd = useRef(0);
  const first = data?.turns[0]?.key;

  // A reader at the end stays there. One who has asked for earlier turns keeps their place.
  const keepPlace = () =>
    box.current?.scrollTo(0, box.current.scrollHeight - box.current.clientHeight - fromEnd.current);
  useLayoutEffect(() => void (fromEnd.current < 40 && keepPlace()));
  useLayoutEffect(() => void (limit > PAGE && keepPlace()), [first]);

  function onScroll({ currentTarget }: Event): void {
    const { scrollHeight, scrollTop, clientHeight } = currentTarget as HTMLElement;
    fromEnd.current = scrollHeight - scrollTop - clientHeight;
  }

  return (
    <div ref={box} class="card transcript" onScroll={onScroll}>
      <Alert error={error} />
      {!!data?.earlier && (
        <button type="button" onClick={() => setLimit(limit * 2)}>
          Show earlier turns ({count(data.earlier)})
        </button>
      )}
      {data?.turns.map(({ key, content }) => {
        const row = byKey.get(key);
        if (!row) return null;
        if (content === undefined) return <StepLink key={key} row={row} />;
        return (
          <article key={key} class={row.kind}>
            <h3>
              {row.kind === 'model' ? 'assistant' : row.title} <StepLink row={row} isBare />{' '}
              <Status status={row.status} isProblem={row.isProblem} />
            </h3>
            <Parts content={content} prose={row.kind === 'model'} />
          </article>
        );
      })}
      {status === 'running' && !path && (
        <article class="model" aria-busy="true">
          <h3>
            assistant <Status status="running" />
          </h3>
          <Markdown text={draft ?? ''} />
        </article>
      )}
    </div>
  );
}
