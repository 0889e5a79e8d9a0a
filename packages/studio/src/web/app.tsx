import { useState } from 'preact/hooks';
import type { Abilities, Inbox } from '../view/shapes.js';
import { count } from './format.js';
import { AbilitiesContext, NO_ABILITIES, useKeys, useLoad } from './hooks.js';
import { InboxPage } from './pages/inbox.js';
import { MemoryPage } from './pages/memory.js';
import { NewChatPage } from './pages/new-chat.js';
import { OfflineList, SessionsPage } from './pages/sessions.js';
import { Dialog } from './parts/dialog.js';
import { type Route, useRoute } from './route.js';
import { SessionPage } from './session/page.js';
import { embedded, families, get } from './source.js';

const INBOX_PAGE = 25;
const KEYS = [
  ['j, k', 'The next or the previous step, session or card'],
  ['Enter', "Into the selected step's panel"],
  ['p', 'The next problem'],
  ['r', "A step's request"],
  ['t', 'Timeline or transcript'],
  ['/', 'Search'],
  ['Esc', 'Close the step'],
  ['s, i, m, n', 'Sessions, inbox, memory, a new chat'],
];

export function App() {
  const route = useRoute();
  const [showsKeys, setShowsKeys] = useState(false);
  useKeys({ '?': () => setShowsKeys(true), '/': () => document.querySelector<HTMLElement>('[type=search]')?.focus() });
  const keys = (
    <button type="button" class="quiet keys" onClick={() => setShowsKeys(true)}>
      Keys <kbd>?</kbd>
    </button>
  );
  return (
    <>
      {embedded ? <Offline route={route} keys={keys} /> : <Live route={route} keys={keys} />}
      {showsKeys && (
        <Dialog title="Keys" onClose={() => setShowsKeys(false)}>
          <dl class="key-list">
            {KEYS.slice(0, embedded ? -1 : undefined).map(([key, meaning]) => (
              <div key={key}>
                <dt>
                  <kbd>{key}</kbd>
                </dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
    </>
  );
}

interface Props {
  readonly route: Route;
  readonly keys: preact.VNode;
}

function Offline({ route, keys }: Props) {
  const id = route.id ?? (families.length === 1 ? families[0]?.[0].id : undefined);
  return (
    <>
      <nav class="top" aria-label="Main">
        <a class="brand" href="#/">
          agent-works
        </a>
        {families.length > 1 && <a href="#/">Sessions</a>}
        <span class="place">An offline copy</span>
        {keys}
      </nav>
      {id === undefined ? <OfflineList /> : <SessionPage key={id} id={id} query={route.query} />}
    </>
  );
}

function Live({ route: { page, id, query }, keys }: Props) {
  const { data: abilities = NO_ABILITIES } = useLoad(() => get<Abilities>('abilities'), []);
  const [limit, setLimit] = useState(INBOX_PAGE);
  const inbox = useLoad(
    () => get<Inbox>('inbox', { limit }),
    [limit],
    () => 1500,
  );
  const go = (hash: string) => () => location.assign(hash);
  useKeys({ s: go('#/'), i: go('#/inbox'), m: go('#/memory'), n: go('#/new') });
  const here = (...pages: string[]) => (pages.includes(page) ? 'page' : undefined);

  function view() {
    if (page === 'sessions' && id !== undefined) return <SessionPage key={id} id={id} query={query} />;
    if (page === 'inbox') return <InboxPage {...inbox} onMore={() => setLimit(limit + INBOX_PAGE)} />;
    if (page === 'memory' && abilities.hasMemory) return <MemoryPage owner={query.owner} />;
    return page === 'new' ? <NewChatPage /> : <SessionsPage query={query} />;
  }

  return (
    <AbilitiesContext.Provider value={abilities}>
      <nav class="top" aria-label="Main">
        <a class="brand" href="#/">
          agent-works
        </a>
        <a href="#/" aria-current={here('', 'sessions')}>
          Sessions
        </a>
        <a href="#/inbox" aria-current={here('inbox')}>
          Inbox {!!inbox.data?.count && <span class="count">{count(inbox.data.count)}</span>}
        </a>
        {abilities.hasMemory && (
          <a href="#/memory" aria-current={here('memory')}>
            Memory
          </a>
        )}
        <a href="#/new" aria-current={here('new')}>
          New chat
        </a>
        <span class="place">{[abilities.agent, abilities.place].filter(Boolean).join(' · ')}</span>
        {keys}
      </nav>
      {view()}
    </AbilitiesContext.Provider>
  );
}
