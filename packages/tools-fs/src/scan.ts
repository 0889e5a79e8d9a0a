import { availableParallelism } from 'node:os';
import { type RipgrepRun, ripgrep } from './ripgrep.js';

/** How many characters of paths go on one command line. With fewer than the least, another process would not pay. */
const MOST_CHARS = process.platform === 'win32' ? 16_000 : 200_000;
const LEAST_CHARS = 16_000;
const MAX_PROCESSES = 4;

/**
 * Runs ripgrep on files, and gives its output in their order. Its own threads would mix that order, so a few processes
 * take a batch each, and those that are ahead wait on their pipes.
 */
export async function* scanFiles(run: RipgrepRun, paths: readonly string[]): AsyncGenerator<string[]> {
  const processes = Math.min(availableParallelism(), MAX_PROCESSES);
  const waiting = batchesOf(paths, processes);
  const stop = new AbortController();
  const signal = AbortSignal.any([run.signal, stop.signal]);
  const started: { first: Promise<IteratorResult<string[]>>; rest: AsyncGenerator<string[]> }[] = [];
  try {
    for (;;) {
      for (const batch of waiting.splice(0, processes - started.length)) {
        const rest = ripgrep({ ...run, signal, args: ['--threads=1', ...run.args, '--', ...batch] });
        const first = rest.next();
        // A failure is thrown when its batch has its turn.
        first.catch(() => {});
        started.push({ first, rest });
      }
      const [oldest] = started;
      if (!oldest) return;
      const { done, value } = await oldest.first;
      if (!done) yield value;
      yield* oldest.rest;
      started.shift();
    }
  } finally {
    stop.abort();
    await Promise.allSettled(started.map(({ rest }) => rest.return(undefined)));
  }
}

function batchesOf(paths: readonly string[], processes: number): string[][] {
  const sizeOf = (path: string): number => path.length + 12;
  const share = paths.reduce((sum, path) => sum + sizeOf(path), 0) / processes;
  const limit = Math.min(MOST_CHARS, Math.max(LEAST_CHARS, share));
  const batches: string[][] = [];
  let chars = limit;
  for (const path of paths) {
    if (chars >= limit) {
      batches.push([]);
      chars = 0;
    }
    batches.at(-1)?.push(`./${path}`);
    chars += sizeOf(path);
  }
  return batches;
}
