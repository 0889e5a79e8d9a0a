import { messageOf } from '@x/agent-base';
import { createContext } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Abilities } from '../view/shapes.js';
import { embedded } from './source.js';

export const NO_ABILITIES: Abilities = { place: '', canChooseModel: false, canExportCase: false, hasMemory: false };
export const AbilitiesContext = createContext(NO_ABILITIES);

const MAX_PAUSE_MS = 5000;

export interface Loaded<T> {
  readonly data?: T;
  readonly error?: string;
}

/**
 * Loads when `inputs` change, and with `everyMs`, again and again while the tab is visible. The old data stays until
 * the new has come, and `load` is given it.
 */
export function useLoad<T>(
  load: (last?: T) => Promise<T>,
  inputs: unknown[],
  everyMs?: (data?: T) => number,
): Loaded<T> {
  const [state, setState] = useState<Loaded<T>>({});
  useLayoutEffect(() => {
    let data: T | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let newest = 0;
    async function run(): Promise<void> {
      clearTimeout(timer);
      const [turn, startedAt] = [++newest, performance.now()];
      const next: Loaded<T> = await load(data).then(
        (loaded) => ({ data: loaded }),
        (thrown) => ({ data, error: messageOf(thrown) }),
      );
      if (turn !== newest) return;
      data = next.data;
      setState(next);
      // A slow answer is asked for more seldom.
      const slowness = Math.min(MAX_PAUSE_MS, 2 * (performance.now() - startedAt));
      if (everyMs && !embedded && !document.hidden) timer = setTimeout(run, Math.max(everyMs(data), slowness));
    }
    const leaving = new AbortController();
    if (everyMs && !embedded) {
      for (const event of ['refresh', 'visibilitychange']) addEventListener(event, run, { signal: leaving.signal });
    }
    run();
    return () => {
      newest++;
      clearTimeout(timer);
      leaving.abort();
    };
  }, inputs);
  return state;
}

/** Runs one change at a time, and keeps its error. */
export function useAction(): { run(work: () => Promise<unknown>): void; isBusy: boolean; error?: string } {
  const [state, setState] = useState<{ isBusy: boolean; error?: string }>({ isBusy: false });
  const isBusy = useRef(false);
  async function run(work: () => Promise<unknown>): Promise<void> {
    if (isBusy.current) return;
    isBusy.current = true;
    setState({ isBusy: true });
    const error = await work().then(() => undefined, messageOf);
    isBusy.current = false;
    setState({ isBusy: false, error });
  }
  return { ...state, run };
}

/** Handles single keys, except while the user is typing. */
export function useKeys(handlers: Record<string, () => void>): void {
  const latest = useRef(handlers);
  latest.current = handlers;
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const isTyping = (event.target as Element).closest('input, textarea, select, dialog');
      const handler = latest.current[event.key];
      if (!handler || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      handler();
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · agent-works`;
  }, [title]);
}

/** Focuses an element when it appears. */
export function useFocus<T extends HTMLElement>() {
  const element = useRef<T>(null);
  useLayoutEffect(() => element.current?.focus(), []);
  return element;
}
