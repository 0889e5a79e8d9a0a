import {
  checkRange,
  exchangesOf,
  type Middleware,
  messageTokens,
  type StepContext,
  textOf,
  type ViewMessage,
} from '@x/agent-base';
import { noteFor } from './note.js';
import { READABLE, readOutputTool } from './read-output.js';
import { RESULTS } from './results.js';

/** Options of `pruning`. */
export interface PruningOptions {
  /** The newest steps whose calls and results stay in view. Default 3. */
  readonly keep?: number;
  /** The fewest steps to hide at once, since each pruning breaks the provider's cache. Default 8. */
  readonly batch?: number;
  /** Nothing is hidden until it comes to this many tokens. Default 2,000. */
  readonly minTokens?: number;
  /** Tools whose calls are never hidden. */
  readonly except?: readonly string[];
  /** Characters of references that stay visible for one result. Default 4,000. */
  readonly maxReferenceChars?: number;
}

/** Hides older calls and results in batches, keeps their ids and paths in view, and brings a tool to read them back. */
export function pruning(options: PruningOptions = {}): Middleware {
  const { keep = 3, batch = 8, minTokens = 2000, except = [], maxReferenceChars = 4000 } = options;
  checkRange({ keep, batch }, 1);
  checkRange({ minTokens, maxReferenceChars }, 0);
  const readOutput = readOutputTool();
  const mayHide = (exchange: readonly ViewMessage[]): boolean =>
    exchange.length > 1 && !exchange.some((one) => one.pinned || (one.role === 'tool' && except.includes(one.name)));

  /** Hides a batch if one is due, and says whether it did. */
  function prune(step: StepContext): boolean {
    const { session } = step;
    const { messages } = session;
    // Everything before the last placeholder or summary was pruned earlier.
    const from = messages.findLastIndex(({ source }) => source === 'edit') + 1;
    if (messages.length - from < 2 * (keep + batch)) return false;
    const exchanges = exchangesOf(messages.slice(from));
    const due = new Set(exchanges.filter(mayHide).slice(0, -keep));
    const hidden = [...due].flat();
    if (due.size < batch || hidden.reduce((sum, one) => sum + messageTokens(one), 0) < minTokens) return false;

    const replies = exchanges.flat().filter((message) => message.role === 'assistant');
    const said = replies.map((reply) => textOf(reply.content)).join('\n');
    // A note for each unbroken stretch, so that it stands between the same user messages as its calls did.
    let stretch: ViewMessage[] = [];
    for (const exchange of exchanges) {
      if (due.has(exchange)) stretch.push(...exchange);
      else if (stretch.length > 0) {
        const summary = noteFor(session, stretch, said, maxReferenceChars);
        step.edit({ reason: 'pruning', hide: stretch.map((message) => message.id), summary });
        stretch = [];
      }
    }
    step.emit('pruned', { steps: due.size });
    return true;
  }

  return {
    name: 'pruning',
    reducers: [RESULTS],
    tools: [readOutput],
    wrapStep(step, next) {
      const hasPruned = prune(step);
      if (step.session.notes.has(READABLE)) return next();
      // Until there is something to read, the tool would only cost tokens.
      if (!hasPruned && !step.session.reduce(RESULTS).wasCut)
        return next({ tools: step.tools.filter((tool) => tool !== readOutput) });
      step.note(READABLE, true);
      return next();
    },
  };
}
