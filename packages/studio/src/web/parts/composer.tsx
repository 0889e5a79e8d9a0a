import { useRef, useState } from 'preact/hooks';
import { useAction, useFocus } from '../hooks.js';
import { post } from '../source.js';
import { Alert } from './controls.js';

/** Sends a message to a session, or with none, to a new one. The text stays until the server has stored it. */
export function Composer({ session, onSent }: { session?: string; onSent?(session: string): void }) {
  const [text, setText] = useState('');
  const { run, isBusy, error } = useAction();
  const focused = useFocus<HTMLTextAreaElement>();
  /** The same text keeps its key, so sending it again after an error begins one run. */
  const sending = useRef({ text: '', key: '' });

  function send(event: Event): void {
    event.preventDefault();
    if (text.trim() === '') return;
    if (sending.current.text !== text) sending.current = { text, key: crypto.randomUUID() };
    run(async () => {
      const sent = await post('send', { session, ...sending.current });
      sending.current = { text: '', key: '' };
      setText((now) => (now === text ? '' : now));
      onSent?.(sent.session);
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) send(event);
    if (event.key === 'Escape') (event.currentTarget as HTMLElement).blur();
  }

  return (
    <form class="composer" onSubmit={send}>
      <Alert error={error} />
      <textarea
        ref={session ? undefined : focused}
        aria-label="Message"
        placeholder="Write a message"
        rows={1}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <button type="submit" class="primary" aria-disabled={isBusy}>
        Send
      </button>
    </form>
  );
}
