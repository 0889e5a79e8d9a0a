import { AgentError } from '@x/agent-base';

const MAX_ID_LENGTH = 1000;

/** Text that is not well-formed has no encoding of its own, so two such ids could name one log. */
export function checkId(session: string): void {
  if (typeof session === 'string' && session && session.length <= MAX_ID_LENGTH && session.isWellFormed()) return;
  throw new AgentError('invalid_input', `A session id must be well-formed text of 1 to ${MAX_ID_LENGTH} characters.`);
}

export function checkCount(name: string, value: number, least: number): void {
  if (Number.isSafeInteger(value) && value >= least) return;
  throw new AgentError('invalid_input', `\`${name}\` must be a whole number of at least ${least}, and not ${value}.`);
}

export function leaseLost(session: string): AgentError {
  const found = `This driver no longer holds the lease on session "${session}", so it may not write`;
  return new AgentError('lease_lost', `${found}. Run the session again to continue it.`);
}

export function newerFormat(what: string, found: number, known: number): AgentError {
  const message = `${what} has format ${found}, and this version reads up to ${known}. Upgrade @x/sessions to open it.`;
  return new AgentError('newer_format', message);
}
