import { abortError, onAbort } from '@x/agent-base';

/**
 * Maps inputs side by side and yields the results as they come. At most `width` are begun and not yet consumed.
 * After a failure nothing more begins, and results in flight are yielded before the error is thrown.
 */
export async function* mapPooled<In, Out>(
  inputs: Iterable<In> | AsyncIterable<In>,
  width: number,
  work: (input: In, index: number, signal: AbortSignal) => Promise<Out>,
  signal: AbortSignal | undefined,
): AsyncGenerator<Out, void> {
  const source = (async function* () {
    yield* inputs;
  })();
  const controller = new AbortController();
  const ready: Out[] = [];
  let taken = 0;
  let running = 0;
  let isPulling = false;
  let isOver = false;
  let failure: { thrown: unknown } | undefined;
  let wake = () => {};

  const fail = (thrown: unknown): void => {
    failure ??= { thrown };
    isOver = true;
    wake();
  };
  const advance = (): void => {
    wake();
    if (isOver || isPulling || running + ready.length >= width) return;
    isPulling = true;
    source.next().then(begin, fail);
  };
  const begin = (next: IteratorResult<In>): void => {
    isPulling = false;
    isOver ||= next.done === true;
    if (!isOver) void finish(next.value);
    advance();
  };
  const finish = async (input: In): Promise<void> => {
    running++;
    await work(input, taken++, controller.signal).then((result) => ready.push(result), fail);
    running--;
    advance();
  };

  const unfollow = onAbort(signal, () => {
    controller.abort(signal?.reason);
    fail(abortError(controller.signal));
  });
  try {
    for (advance(); !isOver || running > 0 || ready.length > 0; advance()) {
      if (ready.length > 0) yield ready.shift() as Out;
      else await new Promise<void>((resolve) => (wake = resolve));
    }
    if (failure) throw failure.thrown;
  } finally {
    isOver = true;
    unfollow();
    controller.abort();
    while (running > 0) await new Promise<void>((resolve) => (wake = resolve));
    // Not awaited: a source that is waiting for its next item closes only once that comes.
    source.return().catch(() => {});
  }
}
