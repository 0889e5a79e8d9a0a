import { type AgentEvent, messageOf } from '@x/agent-base';

/** An error's message, less the advice that is only for those who call the kernel from code. */
export function explain(error: unknown): string {
  return messageOf(error)
    .replace(', or pass the apiKey option', '')
    .replace(
      'Put that agent back in handoff({ agents }).',
      'That agent is gone: restore it, or use --reset-session or /reset.',
    );
}

/** Rewords the warning that an MCP server wants a sign-in, so that it names the command for that. */
export function withAdvice(event: AgentEvent, command: string): AgentEvent {
  if (event.type !== 'warning') return event;
  const [, server] = /^The MCP server "(.+)" is not available\. The user must sign in\.$/.exec(event.message) ?? [];
  return server
    ? { ...event, message: `The MCP server "${server}" needs a sign-in: ${command} login ${server}` }
    : event;
}
