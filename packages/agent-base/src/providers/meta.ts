import type { Citation, ReplyMeta } from '../model/provider.js';

/** A citation's fields as a server gave them, of any type. */
export type RawCitation = { readonly [Name in keyof Citation]: unknown };

/** What a server said about its reply, without whatever is missing or of the wrong type. */
export function metaOf(model: unknown, responseId: unknown, cited: readonly RawCitation[], usd?: unknown): ReplyMeta {
  const meta: { -readonly [Name in keyof ReplyMeta]: ReplyMeta[Name] } = {};
  if (isText(model)) meta.model = model;
  if (isText(responseId)) meta.responseId = responseId;
  if (typeof usd === 'number' && usd >= 0) meta.usd = usd;
  if (cited.length === 0) return meta;
  // Some servers repeat the whole list in every chunk.
  const unique = new Map(cited.flatMap(citationOf).map((citation) => [JSON.stringify(citation), citation]));
  if (unique.size > 0) meta.citations = [...unique.values()];
  return meta;
}

function citationOf({ url, title, quote, start, end }: RawCitation): Citation[] {
  const source = { ...(isText(url) && { url }), ...(isText(title) && { title }), ...(isText(quote) && { quote }) };
  if (Object.keys(source).length === 0) return [];
  const hasRange = typeof start === 'number' && typeof end === 'number' && start >= 0 && start < end;
  return [hasRange ? { ...source, start, end } : source];
}

function isText(value: unknown): value is string {
  return typeof value === 'string' && value !== '';
}
