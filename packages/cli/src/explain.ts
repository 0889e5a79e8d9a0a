import { messageOf } from '@x/agent-base';

/** An error's message, less the advice that is only for those who call the kernel from code. */
export function explain(error: unknown): string {
  return messageOf(error).replace(', or pass the apiKey option', '');
}
