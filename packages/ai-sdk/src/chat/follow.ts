import { AgentError, type Entry, type EntryOf, type Session, type SessionStore, serialize } from '@x/agent-base';
import type { UIMessageChunk } from 'ai';
import { parsable } from './calls.js';
import type { LiveRun } from './live-run.js';
import { projectionAt } from './projection.js';
import { failureText } from './refusal.js';
import { beginsTurn, type Turn } from './turns.js';

export interface Following {
  readonly store: SessionStore;
  readonly session: Session;
  readonly turn: Turn;
  /** The run that drives the turn, or waits for another process that does. Without one, the turn is at rest. */
  readonly run: LiveRun | undefined;
  /** For a client that continues its message: the position at which its last step begins. */
  readonly from: number | undefined;
  readonly sendReasoning: boolean;
  readonly onError: (error: unknown) => void;
}

const POLL_MS = 250;
/** Proxies close a response that is silent for a minute or so. */
const KEEP_ALIVE_MS = 15_000;
const HEADERS = {
  'content-type': 'text/event-stream',
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
  'x-vercel-ai-ui-message-stream': 'v1',
};

/** Streams a turn's reply from the log, and then as it goes on. Leaving the stream does not touch the run. */
export function follow(following: Following): Response {
  const { run, onError } = following;
  const next = chunkSource(following);
  const encoder = new TextEncoder();
  let hasChanged = true;
  let isCancelled = false;
  let wake = (): void => {};
  const unsubscribe = run?.subscribe(() => {
    hasChanged = true;
    wake();
  });

  async function nextChunks(): Promise<UIMessageChunk[]> {
    for (const until = Date.now() + KEEP_ALIVE_MS; !isCancelled && Date.now() < until; ) {
      if (!hasChanged) {
        const timer = setTimeout(() => wake(), run?.entries ? KEEP_ALIVE_MS : POLL_MS);
        await new Promise<void>((resolve) => (wake = resolve));
        clearTimeout(timer);
      }
      hasChanged = false;
      const chunks = await next();
      if (chunks.length > 0) return chunks;
    }
    return [];
  }

  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const chunks = await nextChunks().catch((error): UIMessageChunk[] => {
        onError(error);
        return [{ type: 'error', errorText: failureText(error) }];
      });
      if (isCancelled) return;
      const isLast = chunks.at(-1)?.type === 'finish' || chunks.at(-1)?.type === 'error';
      const frames = chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('');
      controller.enqueue(encoder.encode(isLast ? `${frames}data: [DONE]\n\n` : frames || ': waiting\n\n'));
      if (!isLast) return;
      unsubscribe?.();
      controller.close();
    },
    cancel() {
      isCancelled = true;
      unsubscribe?.();
      wake();
    },
  });
  return new Response(body, { headers: new Headers(HEADERS) });
}

/** A function that gives the chunks that are new since its last call. The last of all is `finish` or `error`. */
function chunkSource({ store, session, turn, run, from, sendReasoning }: Following): () => Promise<UIMessageChunk[]> {
  const projection = projectionAt(session.entries, turn.position, sendReasoning);
  const reported = new WeakSet<object>();
  let position = turn.position + 1;
  let stop: EntryOf<'stop'> | undefined;
  let isSuperseded = false;
  let isFirst = true;

  function apply(entries: readonly Entry[]): void {
    for (const entry of entries) {
      isSuperseded ||= beginsTurn(entry);
      if (isSuperseded) return;
      if (entry.type === 'stop') stop = entry;
      if (entry.type === 'start' || entry.type === 'resume') stop = undefined;
      projection.entry(entry, position++);
    }
  }

  if (from !== undefined) {
    apply(session.entries.slice(position, from));
    projection.rewind();
  }
  apply(session.entries.slice(position));

  return async () => {
    const stored = run && !run.entries && !isFirst ? await store.read(session.id, position) : [];
    apply(run?.entries?.slice(position) ?? stored);
    const isOver = !run || run.hasEnded || isSuperseded || (stop !== undefined && !run.entries);
    projection.draft(isOver ? undefined : run.draft);
    const chunks = projection.take();
    if (isFirst) chunks.unshift({ type: 'start', messageId: turn.replyId });
    isFirst = false;
    if (isOver) return [...chunks, lastChunk(stop, run?.failure)];
    for (const report of run.progress.values()) {
      if (reported.has(report)) continue;
      reported.add(report);
      // What a tool yields may hold a BigInt or a cycle.
      const { toolCallId, progress } = JSON.parse(serialize(report));
      chunks.push({ type: 'data-progress', data: { toolCallId, progress: parsable(progress) }, transient: true });
    }
    return chunks;
  };
}

function lastChunk(stop: EntryOf<'stop'> | undefined, failure: unknown): UIMessageChunk {
  if (stop?.outcome === 'completed') return { type: 'finish', finishReason: 'stop' };
  if (stop?.outcome === 'paused') return { type: 'finish', finishReason: 'tool-calls' };
  if (stop?.outcome === 'cancelled' || (!stop && !failure)) return { type: 'finish', finishReason: 'interrupted' };
  return { type: 'error', errorText: failureText(failure ?? new AgentError(stop?.code ?? 'unexpected', '')) };
}
