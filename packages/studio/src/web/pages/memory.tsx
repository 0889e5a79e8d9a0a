import { useRef, useState } from 'preact/hooks';
import { sessionLink } from '../../view/links.js';
import type { Fact, Listing } from '../../view/shapes.js';
import { dateTime } from '../format.js';
import { useAction, useFocus, useLoad, useTitle } from '../hooks.js';
import { Alert, submitted } from '../parts/controls.js';
import { setQuery } from '../route.js';
import { get, post } from '../source.js';

const ONLY_OWNERS = { limit: 1, from: 0, periodMs: 1, periods: 1 };

/** An owner's facts, to read, change and delete. */
export function MemoryPage({ owner = '' }: { owner?: string }) {
  useTitle('Memory');
  const owners = useLoad(() => get<Listing>('sessions', { ...ONLY_OWNERS, owner }), [owner]).data?.owners ?? [];
  // The facts carry their owner, so that those of the last one can never be edited under a new name.
  const load = async () => ({ owner, facts: owner ? await get<Fact[]>('facts', { owner }) : [] });
  const { data, error } = useLoad(load, [owner], () => 3000);
  const facts = data?.owner === owner ? data.facts : undefined;
  const others = owners.filter((one) => one !== owner);
  return (
    <main class="page narrow" tabIndex={-1}>
      <h1>Memory</h1>
      <div class="filters">
        <input
          type="search"
          aria-label="Owner"
          placeholder="Whose facts?"
          value={owner}
          onInput={(event) => setQuery({ owner: event.currentTarget.value })}
        />
      </div>
      {others.length > 0 && (
        <p class="actions">
          {others.map((one) => (
            <button type="button" key={one} onClick={() => setQuery({ owner: one })}>
              {one}
            </button>
          ))}
        </p>
      )}
      <Alert error={error} />
      {facts?.length === 0 && (
        <p class="empty">
          {owner ? `Nothing is remembered about ${owner}.` : 'Choose an owner to see what agents remember about them.'}
        </p>
      )}
      {facts?.map((fact) => (
        <FactCard key={`${owner} ${fact.topic}`} owner={owner} fact={fact} />
      ))}
    </main>
  );
}

function FactCard({ owner, fact: { topic, text, at, source } }: { owner: string; fact: Fact }) {
  const [mode, setMode] = useState<'edit' | 'delete'>();
  const { run, error } = useAction();
  const card = useRef<HTMLElement>(null);
  /** The button that has the focus is about to go. */
  function switchTo(next: typeof mode): void {
    card.current?.focus();
    setMode(next);
  }
  function submit(event: SubmitEvent): void {
    const fields = submitted(event);
    run(async () => {
      const page = card.current?.closest('main');
      await post(mode === 'edit' ? 'setFact' : 'deleteFact', { owner, topic, ...fields });
      switchTo(undefined);
      if (mode === 'delete') page?.focus({ preventScroll: true });
    });
  }
  return (
    <article ref={card} class="card" tabIndex={-1} aria-label={topic}>
      <header>
        <h2>{topic}</h2>
        <p class="dim">
          <span>
            Saved by the {source.by}, {dateTime(at)}
          </span>
          {source.session && (
            <a href={`${sessionLink(source.session)}?step=0-${source.position}`}>in {source.session}</a>
          )}
        </p>
      </header>
      {mode !== 'edit' && <p class="prose">{text}</p>}
      {!!source.afterTools?.length && (
        <p class="notice">
          The model had read the results of {source.afterTools.join(', ')}, so this may not come from the user.
        </p>
      )}
      {source.parent && <p class="notice">A child agent saved this, so it may not come from the user.</p>}
      {source.afterCaution && <p class="notice">The model had seen a fact that may not come from the user.</p>}
      <Alert error={error} />
      {mode ? (
        <form onSubmit={submit}>
          {mode === 'edit' && <FactText text={text} />}
          <div class="actions">
            <button type="submit" class={mode === 'edit' ? 'primary' : 'danger'}>
              {mode === 'edit' ? 'Save' : 'Delete for good'}
            </button>
            <button type="button" onClick={() => switchTo(undefined)}>
              Back
            </button>
          </div>
        </form>
      ) : (
        <div class="actions">
          <button type="button" onClick={() => switchTo('edit')}>
            Change
          </button>
          <button type="button" class="danger" onClick={() => switchTo('delete')}>
            Delete
          </button>
        </div>
      )}
    </article>
  );
}

function FactText({ text }: { text: string }) {
  return <textarea ref={useFocus()} name="text" aria-label="Fact" required rows={2} defaultValue={text} />;
}
