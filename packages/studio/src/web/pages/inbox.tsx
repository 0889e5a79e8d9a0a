import { useState } from 'preact/hooks';
import type { Inbox } from '../../view/shapes.js';
import { count } from '../format.js';
import { type Loaded, useKeys, useTitle } from '../hooks.js';
import { Alert, moveFocus } from '../parts/controls.js';
import { WaitingCard } from '../parts/waiting-card.js';

export function InboxPage({ data, error, onMore }: Loaded<Inbox> & { onMore(): void }) {
  const [outcome, setOutcome] = useState('');
  useTitle(data?.count ? `Inbox (${data.count})` : 'Inbox');
  useKeys({ j: () => moveFocus('.waiting', 1), k: () => moveFocus('.waiting', -1) });
  const more = data ? data.count - data.waiting.length : 0;
  return (
    <main class="page narrow" tabIndex={-1}>
      <h1>Inbox</h1>
      <Alert error={error} />
      <p class="notice good" role="status">
        {outcome}
      </p>
      {data?.count === 0 && (
        <p class="empty">Nothing waits for you. Approvals and questions appear here as agents ask.</p>
      )}
      {data?.waiting.map((waiting) => (
        <WaitingCard key={`${waiting.session} ${waiting.id}`} waiting={waiting} showsSession onAnswered={setOutcome} />
      ))}
      {more > 0 && (
        <button type="button" onClick={onMore}>
          Show more of the other {count(more)}
        </button>
      )}
    </main>
  );
}
