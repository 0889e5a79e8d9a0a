import { AgentError } from '@x/agent-base';

export function checkTaskQueue(taskQueue: unknown): void {
  if (typeof taskQueue === 'string' && taskQueue.trim() !== '') return;
  throw new AgentError('config', "`taskQueue` must be a name that this agent's clients and workers share.");
}

export function checkCount(name: string, value: number, least: number): void {
  if (Number.isSafeInteger(value) && value >= least) return;
  throw new AgentError('config', `\`${name}\` must be a whole number of at least ${least}, and is ${String(value)}.`);
}
