import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { loadAccount, loadHistory, statusOf } from './api.js';
import { Chat } from './chat.js';

const root = createRoot(document.getElementById('root') as HTMLElement);
let shown: { customer: string | undefined } | undefined;
let loads = 0;

function Header({ customer }: { customer: string | undefined }): ReactNode {
  return (
    <header>
      <h1>Support</h1>
      <form method="post" className="row">
        {['ada', 'ben'].map((name) => (
          <button
            key={name}
            type="submit"
            formAction={`/sign-in/${name}${location.search}`}
            disabled={name === customer}
          >
            {name === customer ? 'Signed in' : 'Sign in'} as {name}
          </button>
        ))}
      </form>
    </header>
  );
}

/** Shows the chat as the server has it. */
async function show(notice?: string): Promise<void> {
  const load = ++loads;
  const account = await loadAccount();
  const history = account ? await loadHistory(account) : [];
  if (load !== loads) return;
  const [before, customer] = [shown?.customer, account?.customer];
  const now = customer ? `You are now signed in as ${customer}.` : 'You were signed out.';
  const text = before && before !== customer ? `${now} Sign in as ${before} to send what you wrote.` : notice;
  shown = { customer };
  root.render(
    <>
      <Header customer={customer} />
      {text && <p role="status">{text}</p>}
      {account ? <Chat key={load} account={account} history={history} reload={reload} /> : <p>Sign in to chat.</p>}
    </>,
  );
}

function reload(notice?: string): void {
  show(notice).catch((error: Error) => {
    // A chat that is on screen stays, with its own way to try again.
    if (shown) return;
    root.render(
      <p role="alert">{statusOf(error) === 400 ? error.message : 'We cannot reach the shop. Reload the page.'}</p>,
    );
  });
}

reload();
// Going back can restore a page that shows an earlier customer.
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
