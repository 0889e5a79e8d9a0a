import { AgentError, toolResult } from '@x/agent-base';
import type { Root } from './locate.js';

/** Runs an operation, and makes an `AgentError` of what the file system throws. */
export function attempt<T>(root: Root, work: () => Promise<T>): Promise<T> {
  return work().catch((error: Error) => {
    if (error instanceof AgentError || error.name === 'AbortError') throw error;
    // The model has no use for the host's own paths.
    throw new AgentError('file_system', error.message.replaceAll(`'${root.real}`, "'."));
  });
}

/** Runs a tool. A slip of the model's is returned and not thrown, since a guard ends a run whose tool keeps throwing. */
export function answer(root: Root, work: () => Promise<unknown>): Promise<unknown> {
  return attempt(root, work).catch((error: unknown) => {
    if (!(error instanceof AgentError) || error.code === 'file_system' || error.code === 'busy') throw error;
    return toolResult(`Error: ${error.message}`, { status: 'error', value: error });
  });
}
