import { AgentError, type SessionStore } from '@x/agent-base';
import { parse } from '@x/server/kit';
import { type SessionSummary, summarize } from '@x/sessions';
import type { ZodType } from 'zod';

/** Answers one request, given its query or its body. */
export type Route = (input: unknown) => Promise<unknown>;

export function route<Input>(schema: ZodType<Input>, handle: (input: Input) => Promise<unknown>): Route {
  return (input) => handle(parse(schema, input));
}

export async function summaryOf(store: SessionStore, session: string): Promise<SessionSummary> {
  const summary = await summarize(store, session);
  if (summary) return summary;
  throw new AgentError('unknown_session', `There is no session "${session}".`);
}
