import type { Reducer, ToolStatus } from '@x/agent-base';

/** What pruning needs to know of results, beyond their messages. */
interface Results {
  /** Whether the kernel cut a result of the last step. */
  wasCut: boolean;
  /** The status of each result that is not `ok`, by the id of its message. */
  statuses: Record<number, ToolStatus>;
}

export const RESULTS: Reducer<Results> = {
  name: 'pruning.results',
  initial: () => ({ wasCut: false, statuses: {} }),
  apply(state, entry, position) {
    if (entry.type === 'reply' && entry.content.length > 0) state.wasCut = false;
    if (entry.type !== 'tool-result' || entry.parentCall !== undefined) return;
    state.wasCut ||= entry.uncut !== undefined;
    if (entry.status !== 'ok') state.statuses[position] = entry.status;
  },
};
