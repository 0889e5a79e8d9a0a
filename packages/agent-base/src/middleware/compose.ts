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
  const enter = async (depth: number, current: Context): Promise<Result> => {
    const waiting = between?.();
    if (waiting) await waiting;
    const layer = layers[depth];
    if (!layer) return core(current);
    return layer(current, (changes) => enter(depth + 1, changes ? { ...current, ...changes } : current));
  };
  return enter(0, context);
}
