import { useContext } from 'preact/hooks';
import { sessionLink } from '../../view/links.js';
import { AbilitiesContext, useTitle } from '../hooks.js';
import { Composer } from '../parts/composer.js';

export function NewChatPage() {
  const { agent } = useContext(AbilitiesContext);
  useTitle('New chat');
  return (
    <main class="page narrow">
      <h1>{agent ? `Chat with ${agent}` : 'New chat'}</h1>
      {agent ? (
        <Composer onSent={(session) => location.assign(`${sessionLink(session)}?view=transcript`)} />
      ) : (
        <p class="empty">
          No agent is loaded. To chat and to fork, start the studio with one: <code>agent-works studio assistant</code>
        </p>
      )}
    </main>
  );
}
