import { AgentError } from '@x/agent-base';

/** Refuses an owner or another name that is given and is no text, since a filter that is ignored shows too much. */
export function checkNames(names: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(names)) {
    if (value === undefined || (typeof value === 'string' && value !== '')) continue;
    throw new AgentError(
      'invalid_input',
      `\`${name}\` must be text that is not empty, and is ${JSON.stringify(value)}.`,
    );
  }
}

export function leaseLost(session: string): AgentError {
  const found = `This driver no longer holds the lease on session "${session}", so it may not write`;
  return new AgentError('lease_lost', `${found}. Run the session again to continue it.`);
}

export function newerFormat(what: string, found: number, known: number): AgentError {
  const message = `${what} has format ${found}, and this version reads up to ${known}. Upgrade @x/sessions to open it.`;
  return new AgentError('newer_format', message);
}
