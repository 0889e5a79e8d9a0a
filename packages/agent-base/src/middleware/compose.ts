type Layer<Context, Result> = (
  context: Context,
  next: (changes?: Partial<Context>) => Promise<Result>,
) => Result | Promise<Result>;

/** Runs `core` inside `layers`, the first outermost. `between` is awaited each time a layer calls `next`. */
export function compose<Context, Result>(
  layers: readonly Layer<Context, Result>[],
  context: Context,
  core: (context: Context) => Promise<Result>,
  between?: () => Promise<void> | undefined,
): Promise<Result> {
  // Not async: a layer that only passes through then costs no promise of its own.
  const enter = (depth: number, current: Context): Promise<Result> => {
    try {
      const waiting = between?.();
      if (waiting) return waiting.then(() => enter(depth, current));
      const layer = layers[depth];
      if (!layer) return core(current);
      return Promise.resolve(
        layer(current, (changes) => enter(depth + 1, changes ? { ...current, ...changes } : current)),
      );
    } catch (error) {
      return Promise.reject(error);
    }
  };
  return enter(0, context);
}
