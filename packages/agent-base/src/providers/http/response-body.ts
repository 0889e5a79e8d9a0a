import { createParser } from 'eventsource-parser';
import { tryParseJson } from '../../json.js';
import type { ModelReply } from '../../model/provider.js';
import { Fault, faultOf, type HeaderOf } from '../fault.js';
import type { ReplyReader } from '../wire.js';
import { isKeepAlive } from './keep-alive.js';

/** Consumes a response body. Both methods may throw a `Fault`. */
export interface BodyReader {
  /** Set when more of the reply arrives, as against a keep-alive. Whoever watches for a stall clears it. */
  advanced: boolean;
  /** Says whether all that matters has now arrived. */
  text(text: string): boolean;
  end(): ModelReply;
}

// In characters. A reply of 128,000 tokens streams as about 40 million.
const MAX_ERROR = 2 ** 16;
const MAX_EVENT = 2 ** 26;
const MAX_STREAM = 2 ** 29;

/** Reads a successful response: server-sent events, or JSON from a server that ignored `stream`. */
export function replyBody(reader: ReplyReader, header: HeaderOf): BodyReader {
  let format: 'events' | 'json' | undefined;
  let json = '';
  let size = 0;
  let done = false;
  const parser = createParser({
    maxBufferSize: MAX_EVENT,
    onEvent({ data, event }) {
      if (data === '[DONE]') done = true;
      else if (event === 'error') throw faultOf(tryParseJson(data) ?? data);
      else if (data && event !== 'ping') {
        const parsed = parse(data);
        body.advanced ||= !isKeepAlive(parsed);
        if (reader.event(parsed)) done = true;
      }
    },
    onError(error) {
      if (error.type === 'max-buffer-size-exceeded') throw tooLarge('an event', MAX_EVENT);
    },
  });

  const body: BodyReader = {
    advanced: false,
    text(piece) {
      const text = format ? piece : piece.trimStart();
      if (!text) return done;
      // Gateways mislabel both formats, and no event starts with a bracket.
      format ??= text[0] === '{' || text[0] === '[' ? 'json' : 'events';
      size += text.length;
      const limit = format === 'json' ? MAX_EVENT : MAX_STREAM;
      if (size > limit) throw tooLarge('the body', limit);
      if (format === 'json') {
        json += text;
        body.advanced ||= text.trim() !== '';
      } else parser.feed(text);
      return done;
    },
    end() {
      if (format === 'json') reader.whole(parse(json));
      // Some servers leave out the blank line after their last event.
      else if (!done) parser.feed('\n\n');
      const reply = reader.end();
      if (reply) return reply;
      throw new Fault('stream', `the body (${header('content-type') ?? 'no type'}) ended before a finish reason`);
    },
  };
  return body;
}

/** Reads the start of a failed response, and throws what it says. */
export function errorBody(status: number, header: HeaderOf): BodyReader {
  let body = '';
  return {
    advanced: false,
    text(text) {
      body += text;
      if (body.length > MAX_ERROR) this.end();
      // The status is the verdict, so a body that is cut or never ends does not change it.
      return true;
    },
    end() {
      if (status < 400) throw new Fault('config', `to ${header('location')?.split('?')[0] ?? 'elsewhere'}`, { status });
      const text = body.slice(0, MAX_ERROR).trim();
      throw faultOf(
        text.startsWith('<') ? text.replace(/<[^<>]*>/g, ' ') : (tryParseJson(text) ?? text),
        status,
        header,
      );
    },
  };
}

/** The fault for a reply that is past a limit, and would be again. */
export function tooLarge(what: string, limit: number): Fault {
  return new Fault('stream', `${what} is longer than ${limit} characters`, { retryable: false });
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes a few characters, which could be part of a key and so escape redaction.
    throw new Fault('stream', `cut or invalid JSON: ${text}`);
  }
}
