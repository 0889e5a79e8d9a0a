import { AgentError } from '@x/agent-base';

export function checkTaskQueue(taskQueue: unknown): void {
  if (typeof taskQueue === 'string' && taskQueue.trim() !== '') return;
  throw new AgentError('config', "`taskQueue` must be a name that this agent's clients and workers share.");
}
