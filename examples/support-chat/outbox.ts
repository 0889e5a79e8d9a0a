import { generateId, type UIMessage } from 'ai';
import { useCallback, useEffect, useState } from 'react';

interface Outbox {
  /** Oldest first. */
  readonly unsent: UIMessage[];
  add(text: string): void;
  remove(id: string): void;
}

/** The messages that the server has not confirmed. They outlast a reload, and keep their ids, so none is recorded twice. */
export function useOutbox(name: string, history: UIMessage[]): Outbox {
  const key = `outbox:${name}`;
  const [unsent, setUnsent] = useState(() => {
    const kept: UIMessage[] = JSON.parse(sessionStorage.getItem(key) ?? '[]');
    return kept.filter(({ id }) => !history.some((message) => message.id === id));
  });
  useEffect(() => sessionStorage.setItem(key, JSON.stringify(unsent)), [key, unsent]);
  return {
    unsent,
    add: (text) => setUnsent((all) => [...all, { id: generateId(), role: 'user', parts: [{ type: 'text', text }] }]),
    remove: useCallback((id) => setUnsent((all) => all.filter((message) => message.id !== id)), []),
  };
}
