import { isRecord, type Json } from '../json.js';
import { isSecretName } from '../kit/secrets/names.js';
import { REDACTED } from '../kit/secrets/range.js';
import { type Piece, REMOVED, type Sent } from '../log/sent.js';
import type { Reducer } from '../log/session.js';
import { memoize } from '../memoize.js';
import { withJsonSchema } from '../model/call-model.js';
import type { ModelRequest, ModelSettings } from '../model/provider.js';
import { digest } from '../text.js';
import type { Run } from './run.js';

/** Describes an attempt at a step's request as it leaves the last middleware. */
export type Recorder = (request: ModelRequest) => Sent;

export const STORED: Reducer<Record<string, true>> = {
  name: 'kernel.sent-values',
  initial: () => ({}),
  apply(stored, entry) {
    if (entry.type === 'request') for (const key in entry.sent?.values) stored[key] = true;
  },
};
const NONE: readonly never[] = [];
/** Fields that the view adds to a message, and that no provider sends. */
const UNSENT = ['id', 'pinned', 'source'];

/** The recorder for the request that a step has just built. A run with no stored session records nothing. */
export function recorderOf(run: Run, asked: ModelRequest): Recorder | undefined {
  const { log } = run;
  if (!log.store) return undefined;
  const from = log.length;
  // A hook that ignores the types can change the request in place.
  const isWrapped = run.parent !== undefined || run.config.hooks.wrapRequest.length > 0;
  const built = isWrapped ? { ...asked, messages: asked.messages.slice() } : asked;
  return (request) => {
    const sent: { -readonly [Part in keyof Sent]: Sent[Part] } = { from };
    const keep = (key: string, value: () => unknown): string => {
      if (!log.reduce(STORED)[key]) sent.values = Object.assign(sent.values ?? {}, { [key]: jsonOf(value()) });
      return key;
    };
    const keepValue = (value: unknown) => keep(digest(JSON.stringify(value)), () => value);
    const keepItem = (item: object) => keep(digestOf(item), () => sentFields(item));

    const settings = settingsOf(request);
    if (settings) sent.settings = keepValue(settings);
    if (request === built) return sent;

    const { instructions = '', tools = NONE, messages } = request;
    if (instructions !== built.instructions) sent.instructions = keepValue(instructions);
    const toolPieces = piecesOf(tools, built.tools ?? NONE, keepItem);
    if (toolPieces) sent.tools = keepValue(toolPieces);
    // An ephemeral message is never stored, and one that is missing may have gone into a new message.
    const messagePieces = piecesOf(messages, built.messages, run.ephemeral.areIn(messages) ? keepItem : () => null);
    if (messagePieces) sent.messages = keepValue(messagePieces);
    return sent;
  };
}

/** The digest of a message or a tool's definition. Neither ever changes, so it is worked out once. */
export const digestOf: (item: object) => string = memoize((item) => digest(JSON.stringify(sentFields(item))));

function sentFields(item: object): object {
  return Object.fromEntries(Object.entries(item).filter(([name]) => !UNSENT.includes(name)));
}

function jsonOf(value: unknown): Json {
  return JSON.parse(JSON.stringify(value));
}

/** Describes `list` by the slices that it shares with `built`. Gives nothing if the two are the same. */
function piecesOf(list: readonly object[], built: readonly object[], keep: (item: object) => Piece) {
  if (list === built) return undefined;
  const pieces: Piece[] = [];
  let slice: [number, number] | undefined;
  let places: Map<string, number> | undefined;
  let next = 0;
  for (const item of list) {
    const expected = built[next];
    let at: number | undefined = next;
    if (item !== expected && !(expected && digestOf(item) === digestOf(expected))) {
      places ??= new Map(built.map((one, index) => [digestOf(one), index]));
      at = places.get(digestOf(item));
    }
    if (at === undefined) {
      pieces.push(keep(item));
      slice = undefined;
      continue;
    }
    if (slice?.[1] !== at) {
      slice = [at, at];
      pieces.push(slice);
    }
    next = ++slice[1];
  }
  return pieces.length <= 1 && list.length === built.length && (slice || list.length === 0) ? undefined : pieces;
}

function settingsOf(request: ModelRequest): ModelSettings | undefined {
  const { maxOutputTokens, temperature, reasoning, toolChoice, providerOptions } = request;
  const any = maxOutputTokens ?? temperature ?? reasoning ?? toolChoice ?? request.output ?? providerOptions;
  if (any === undefined) return undefined;
  const { output } = withJsonSchema(request);
  const options = providerOptions && (withoutSecrets(jsonWithRemoved(providerOptions)) as typeof providerOptions);
  return { maxOutputTokens, temperature, reasoning, toolChoice, output, providerOptions: options };
}

function jsonWithRemoved(value: object): Json {
  return JSON.parse(JSON.stringify(value, (_, field) => (field === undefined ? REMOVED : field)));
}

/** Raw options can hold the key, the headers or the secret URL of a server that the vendor calls, such as an MCP server. */
function withoutSecrets(value: unknown, isSecret = false): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutSecrets(item, isSecret));
  if (isRecord(value)) {
    const hides = (name: string) => isSecret || /^key$|headers?$/i.test(name) || isSecretName(name);
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, withoutSecrets(field, hides(name))]));
  }
  if (typeof value !== 'string' || value === REMOVED) return value;
  if (isSecret) return REDACTED;
  const [, scheme, user, host, rest] = /^(\w+:\/\/)([^/?#]*@)?([^/?#]*)\/?(.*)$/s.exec(value) ?? [];
  return user || rest ? `${scheme}${host}/${REDACTED}` : value;
}
