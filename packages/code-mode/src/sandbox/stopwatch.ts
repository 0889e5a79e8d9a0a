const usage = (process as { threadCpuUsage?: typeof process.cpuUsage }).threadCpuUsage ?? process.cpuUsage;

function cpuMs(): number {
  const { user, system } = usage.call(process);
  return (user + system) / 1000;
}

/**
 * Starts to measure what this thread computes, so that a busy machine does not use up a script's time.
 * Older versions of Node count only the whole process, and there the elapsed time is the closer bound.
 */
export function stopwatch(): () => number {
  const [elapsedFrom, cpuFrom] = [performance.now(), cpuMs()];
  return () => Math.min(performance.now() - elapsedFrom, cpuMs() - cpuFrom);
}
