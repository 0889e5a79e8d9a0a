import { isAscii, isUtf8 } from 'node:buffer';
import { decodeBuffer, getEncoding } from 'encoding-sniffer';

/** A body as text, unless its type is not text. */
export interface DecodedBody {
  readonly text?: string;
  /** Says why `text` may be garbled. */
  readonly charsetNote?: string;
}

const TEXT_TYPE =
  /^$|^text\/|[/+-](json|ndjson|jsonl|xml|yaml|toml|javascript|graphql|sql|urlencoded|sh|csv)\s*(;|$)|charset=/i;

/** Decodes a body as a browser does: by its declared charset, or else as UTF-8 or Windows-1252. */
export function decodeBody(bytes: Buffer, headers: Readonly<Record<string, string>>): DecodedBody {
  const type = headers['content-type'] ?? '';
  if (!TEXT_TYPE.test(type)) return {};
  const isValid = isUtf8(bytes);
  const sniffing = {
    transportLayerEncodingLabel: /charset\s*=\s*["']?([\w:.-]+)/i.exec(type)?.[1],
    // Only markup declares its own charset. Anything else is searched just for a byte order mark.
    maxBytes: /html|xml/i.test(type) ? (isValid ? 4096 : 65_536) : 3,
  };
  // A range may begin or end inside a character.
  const defaultEncoding = isValid || headers['content-range'] ? 'utf-8' : 'windows-1252';
  const encoding = getEncoding(bytes, { ...sniffing, defaultEncoding }).toLowerCase();
  const text = decodeBuffer(bytes, { ...sniffing, defaultEncoding });
  // The sniffer does not know this charset, whose bytes are all ASCII.
  if (text.includes('\x1b$B') && /iso-2022-jp/i.test(type + text.slice(0, 4096))) {
    return { text: new TextDecoder('iso-2022-jp').decode(bytes) };
  }

  const doubt = (why: string): DecodedBody => ({ text, charsetNote: `The text may be garbled: ${why}.` });
  if (text.includes('\0')) return doubt('it holds NUL characters, so it may be binary or UTF-16');
  if (encoding === 'utf-8') return isValid ? { text } : doubt('bytes that are not valid UTF-8 are shown as \ufffd');
  if (getEncoding(bytes, { ...sniffing, defaultEncoding: 'utf-8' }).toLowerCase() === 'utf-8') {
    return doubt('it names no charset and is not UTF-8, so it was read as Windows-1252');
  }
  if (isValid && !isAscii(bytes)) return doubt(`it was read as ${encoding}, as declared, but looks like UTF-8`);
  return text.includes('\ufffd') ? doubt(`bytes that are not valid ${encoding} are shown as \ufffd`) : { text };
}
