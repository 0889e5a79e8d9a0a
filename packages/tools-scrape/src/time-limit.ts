import { createContext, Script } from 'node:vm';
import { AgentError } from '@x/agent-base';

let runner: { readonly script: Script; readonly context: { work?: () => unknown } } | undefined;

/** Runs synchronous work, and breaks it off after `timeout` ms. Parsers and selectors have quadratic corners. */
export function withinTime<T>(what: string, timeout: number, work: () => T): T {
  runner ??= { script: new Script('work()'), context: createContext() };
  const { script, context } = runner;
  context.work = work;
  try {
    return script.runInContext(context, { timeout: Math.min(Math.ceil(timeout), 2 ** 32 - 1) });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new AgentError(
      'timeout',
      `${what} took over ${timeout} ms to read. Use simpler selectors or another source.`,
    );
  } finally {
    context.work = undefined;
  }
}
