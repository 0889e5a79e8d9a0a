import { isRecord } from '@x/agent-base';

/**
 * Keys that every entry may have, or whose loss changes nothing that a user relies on. Among them are `timeout`, whose
 * unit differs between hosts, and `autoApprove`: a file does not decide what runs unasked.
 */
const UNREPORTED =
  /^(?:type|disabled|enabled|timeout|autoApprove|alwaysAllow|name|title|description|icon|version|gallery|dev|comment|(?:[$_]|\/\/).*)$/;
const ADVICE = new Map(
  Object.entries({
    headersHelper: 'Put the headers in "headers", with variables for their values.',
    'oauth.callbackPort': "The browser returns to the hub's `oauth.redirectUrl`.",
    'oauth.authServerMetadataUrl': 'The hub signs in where the MCP server says.',
  }),
);

/** A warning for each key of an entry that is set and is not among the `applied`. It quotes no value. */
export function unappliedKeys(entry: Record<string, unknown>, applied: readonly string[]): string[] {
  return Object.entries(entry)
    .flatMap(([key, value]): [string, unknown][] =>
      (key === 'oauth' || key === 'auth') && isRecord(value)
        ? Object.entries(value).map(([inner, item]) => [`${key}.${inner}`, item])
        : [[key, value]],
    )
    .filter(([key, value]) => isSet(value) && !applied.includes(key) && !UNREPORTED.test(key))
    .map(([key]) => `The config's ${JSON.stringify(key)} has no effect here. ${ADVICE.get(key) ?? ''}`.trimEnd());
}

/** Editors write empty lists and objects for what the user has left alone. */
function isSet(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}
