import { AgentError, type ErrorCode } from '../error.js';
import { isRecord } from '../json.js';
import { nearestName } from './nearest-name.js';

const MAX_ID_LENGTH = 1000;

/**
 * Throws a `config` error for an option that is not among `known`, and suggests the nearest one that is.
 * `what` names the receiver, such as `'createAgent()'`. An option that is `undefined` counts as absent.
 */
export function checkOptions(what: string, options: unknown, known: readonly string[]): void {
  if (options === undefined) return;
  if (!isRecord(options)) {
    const found = options === null ? 'null' : Array.isArray(options) ? 'an array' : `a ${typeof options}`;
    throw new AgentError('config', `${what} takes an object of options, and was given ${found}.`);
  }
  for (const name of Object.keys(options)) {
    if (known.includes(name) || options[name] === undefined) continue;
    const nearest = nearestName(name, known);
    const hint = nearest ? `Did you mean \`${nearest}\`?` : `Its options are ${known.join(', ')}.`;
    throw new AgentError('config', `${what} has no option \`${name}\`. ${hint}`);
  }
}

/**
 * Refuses any option that is given and is not a whole number from `least` to `most`.
 * `Infinity` passes only if `most` is `Infinity`.
 */
export function checkInteger(
  options: Record<string, unknown>,
  least: number,
  most = Number.MAX_SAFE_INTEGER,
  code: ErrorCode = 'config',
): void {
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (typeof value === 'number' && Math.floor(value) === value && value >= least && value <= most) continue;
    const floor = least > Number.MIN_SAFE_INTEGER ? ` of at least ${least}` : '';
    const range = most < Number.MAX_SAFE_INTEGER ? ` from ${least} to ${most}` : floor;
    const found = typeof value === 'string' ? JSON.stringify(value) : String(value);
    throw new AgentError(code, `\`${name}\` must be a whole number${range}, and is ${found}.`);
  }
}

/** Refuses an id that no store can keep. Ill-formed text has no encoding, so two such ids could name one log. */
export function checkSessionId(id: unknown): asserts id is string {
  if (typeof id === 'string' && id !== '' && id.length <= MAX_ID_LENGTH && id.isWellFormed()) return;
  throw new AgentError('invalid_input', `A session id must be well-formed text of 1 to ${MAX_ID_LENGTH} characters.`);
}
