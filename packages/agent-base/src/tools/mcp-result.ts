import { isRecord, tryParseJson } from '../json.js';
import { sameJson } from '../log/same-json.js';
import { bytesOf, looksLikeBase64, plainBase64 } from '../model/base64.js';
import type { Part } from '../model/message.js';
import { serialize } from '../serialize.js';
import { type ToolResult, toolResult } from './result.js';

/** An MCP server's answer to a call. */
export interface McpCallResult {
  readonly content?: readonly unknown[];
  readonly structuredContent?: unknown;
  readonly isError?: boolean;
}

type Block = Record<string, unknown>;

const IMAGE = /^image\/(png|jpeg|gif|webp)\b/;
const MEDIA = /^(audio\/|application\/pdf\b)/;
/** A shorter text costs less to repeat than to refer to. */
const MIN_REPEATED = 200;
/** Shorter base64 may be a cursor or a signature, which the model must pass back. */
const MIN_BYTES_TEXT = 4096;
const DATA_URL = /^data:[^,]{0,200};base64,/;

/**
 * An MCP result as a tool's result. `isError` makes it a failed call. The model gets `structuredContent` too, unless
 * the content already holds it. Bytes arrive as media or as decoded text, and never as base64 text.
 */
export function fromMcpResult({ content, structuredContent, isError }: McpCallResult): ToolResult {
  const blocks = [content ?? []].flat().map((block) => (isRecord(block) ? block : { type: 'text', text: block }));
  const parts = blocks.flatMap(partsOf);
  if (structuredContent != null && !isRepeated(structuredContent, blocks)) {
    parts.push(text(serialize(structuredContent, shortener(blocks))));
  }
  return toolResult(parts, { status: isError ? 'error' : 'ok', value: structuredContent });
}

function partsOf(block: Block): Part[] {
  const { type, data, mimeType, resource } = block;
  if (type === 'text') return [text(serialize(block.text))];
  if (type === 'image') return [{ type: 'image', mediaType: String(mimeType), data: String(data) }];
  if (type === 'audio') return [{ type: 'file', mediaType: String(mimeType), data: String(data) }];
  if (type === 'resource' && isRecord(resource)) return resourceParts(resource);
  // A link, or a kind of block that is newer than this code.
  const { icons: _icons, _meta, ...shown } = block;
  return [text(serialize(shown, shortener([])))];
}

function resourceParts({ uri, mimeType, text: body, blob }: Block): Part[] {
  const mediaType = typeof mimeType === 'string' ? mimeType.toLowerCase() : '';
  const label = `Resource ${shortener([])(uri)}${mediaType && ` (${mediaType})`}`;
  if (typeof body === 'string' || blob === '') return [text(`[${label}]\n${body ?? ''}`)];
  const data = plainBase64(blob);
  if (!data) return [text(`[${label} has neither text nor valid base64.]`)];
  if (IMAGE.test(mediaType)) return [text(`[${label}]`), { type: 'image', mediaType, data }];
  if (MEDIA.test(mediaType)) return [text(`[${label}]`), { type: 'file', mediaType, data }];
  // The type cannot tell: servers call source code `application/octet-stream`, and TypeScript `video/mp2t`.
  const bytes = bytesOf(data);
  const decoded = decode(bytes, /charset="?([\w-]+)/.exec(mediaType)?.[1]);
  return [
    text(decoded ? `[${label}]\n${decoded}` : `[${label} was left out: its ${bytes.length} bytes are not text.]`),
  ];
}

function decode(bytes: Uint8Array, charset = 'utf-8'): string | undefined {
  try {
    const decoded = new TextDecoder(charset, { fatal: true }).decode(bytes);
    return decoded.includes('\0') ? undefined : decoded;
  } catch {
    return undefined;
  }
}

/** The SDKs repeat a value as JSON text, or wrap it in an object with one key, and write a list as one block an item. */
function isRepeated(structured: unknown, blocks: readonly Block[]): boolean {
  const inner = isRecord(structured) ? Object.values(structured) : [];
  const isListed = (value: unknown): boolean =>
    Array.isArray(value) &&
    value.length > 0 &&
    value.length === blocks.length &&
    blocks.every((block, index) => holds(block, value[index]));
  return (inner.length === 1 ? [inner[0], structured] : [structured]).some(
    (value) => isListed(value) || blocks.some((block) => holds(block, value)),
  );
}

/** Whether a block is this value, or has it as its text or as the JSON in its text. */
function holds(block: Block, value: unknown): boolean {
  if (block.text === value || sameJson(block, value)) return true;
  return typeof block.text === 'string' && sameJson(tryParseJson(block.text), value);
}

/** Rewrites the strings of a value that are bytes, or that one of `blocks` already shows. */
function shortener(blocks: readonly Block[]): (value: unknown) => unknown {
  const sources = blocks.map((block) => (isRecord(block.resource) ? block.resource : block));
  const shown = new Set(sources.flatMap((source) => [source.text, source.data, source.blob]));
  return (value) => {
    if (typeof value !== 'string' || value.length < MIN_REPEATED) return value;
    if (shown.has(value)) return '[shown above]';
    const isBytes = DATA_URL.test(value) || (value.length >= MIN_BYTES_TEXT && looksLikeBase64(value));
    return isBytes ? `[${value.length} characters of base64 left out]` : value;
  };
}

function text(value: string): Part {
  return { type: 'text', text: value };
}
