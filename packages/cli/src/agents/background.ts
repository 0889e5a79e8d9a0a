import type { Middleware } from '@x/agent-base';
import { whileActive } from './while-active.js';

const NOTICE_MS = 1000;

/** Work that goes on after a run has let go, as the children of a paused run do. */
export interface Background {
  /** The same middleware, with what its `onDetach` leaves going kept track of. */
  watch(middleware: Middleware): Middleware;
  settled(): Promise<void>;
}

export function background(warn: (text: string) => void): Background {
  const pending = new Set<Promise<unknown>>();
  return {
    watch(inner) {
      if (!inner.onDetach) return inner;
      const onDetach: Middleware['onDetach'] = (scope) => {
        const work: Promise<unknown> = Promise.allSettled([inner.onDetach?.(scope)]).then(() => pending.delete(work));
        pending.add(work);
      };
      // Spreading `inner` itself would lose the methods of a class.
      return { ...whileActive(() => true, inner), onDetach };
    },
    async settled() {
      const text = 'Child agents are still at work. Ctrl-C stops them until the run is answered.';
      const notice = setTimeout(warn, NOTICE_MS, text);
      await Promise.all(pending);
      clearTimeout(notice);
    },
  };
}
