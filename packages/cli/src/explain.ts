import { messageOf } from '@x/agent-base';

/** An error's message, less the advice that is only for those who call the kernel from code. */
export function explain(error: unknown): string {
  return messageOf(error)
    .replace(', or pass the apiKey option', '')
    .replace(
      'Put that agent back in handoff({ agents }).',
      'That agent is gone: restore it, or use --reset-session or /reset.',
    );
}
