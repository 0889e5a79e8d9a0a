import { abortError, onAbort } from '../../abort.js';
import { textOf } from '../../model/message.js';
import type { GenerateOptions, ModelReply } from '../../model/provider.js';
import { explain, Fault, type HeaderOf } from '../fault.js';
import type { Emit, ReplyReader } from '../wire.js';
import type { Endpoint } from './endpoint.js';
import { type BodyReader, errorBody, replyBody, tooLarge } from './response-body.js';
import type { Body } from './transport.js';

// A connection can be reused only once its response ends, so that is awaited, briefly, after the last event.
const LINGER_MS = 1000;
const ERROR_BODY_MS = 10_000;
// Silence is counted in ticks, which costs nothing for each piece of text, and a blocked process is not taken for it.
const TICKS = 10;
// Vendors send keep-alives while a model thinks or a request queues, so those buy time, but not for ever.
const KEEP_ALIVE_FACTOR = 6;
// In characters of text and reasoning: about a million tokens, which is more than any model writes.
const MAX_REPLY = 2 ** 22;

/** Sends one request and reads its reply. Whatever ends it early also closes the connection. */
export function attempt(
  endpoint: Endpoint,
  body: Body,
  read: (emit: Emit, header: HeaderOf) => ReplyReader,
  options: GenerateOptions,
): Promise<ModelReply> {
  const { signal, onDelta } = options;
  return new Promise((resolve, reject) => {
    let reader: BodyReader | undefined;
    let complete = false;
    let settled = false;
    let unsubscribe: (() => void) | undefined;
    let streamed = 0;
    let silentTicks = 0;
    let idleTicks = 0;

    function release(): void {
      settled = true;
      // Node then keeps its list of the timers with this delay, which the next request needs.
      timer.unref?.();
      clearInterval(timer);
      unsubscribe?.();
    }

    function fail(error: unknown): void {
      if (settled) return;
      release();
      close();
      reject(error instanceof Fault ? explain(error, endpoint) : error);
    }

    /** Anything but a fault comes from an event of a shape that the wire does not have. */
    function unreadable(error: unknown): void {
      fail(error instanceof Fault ? error : new Fault('stream', 'an event of an unknown shape', { cause: error }));
    }

    const emit: Emit = (type, text) => {
      if (settled || !text) return;
      streamed += text.length;
      if (streamed > MAX_REPLY) return fail(tooLarge('its text', MAX_REPLY));
      try {
        onDelta?.({ type, text });
      } catch (error) {
        fail(error);
      }
    };

    function end(): void {
      if (settled || !reader) return;
      try {
        const reply = reader.end();
        if (!streamed) {
          emit('reasoning-delta', textOf(reply.content, 'reasoning'));
          emit('text-delta', textOf(reply.content));
        }
        release();
        resolve(reply);
      } catch (error) {
        unreadable(error);
      }
    }

    /** Losing the connection does not matter once all that matters has arrived. */
    function lose(why: string, cause?: unknown): void {
      if (settled) return;
      if (complete) {
        end();
        close();
      } else fail(new Fault(reader ? 'stream' : 'connection', `${why} at ${endpoint.host}`, { cause }));
    }

    function tick(): void {
      if (++silentTicks > TICKS) lose(`stalled, with nothing received for ${endpoint.stallMs} ms,`);
      else if (reader?.advanced) {
        reader.advanced = false;
        idleTicks = 0;
      } else if (++idleTicks > TICKS * KEEP_ALIVE_FACTOR) {
        lose(`stalled, with only keep-alives for ${endpoint.stallMs * KEEP_ALIVE_FACTOR} ms,`);
      }
    }

    function expectEnd(withinMs: number): void {
      complete = true;
      clearInterval(timer);
      if (!settled) timer = setInterval(tick, Math.min(endpoint.stallMs, withinMs) / TICKS);
    }

    if (signal?.aborted) throw abortError(signal);
    const close = endpoint.transport(body, {
      head(status, header) {
        if (settled) return;
        silentTicks = 0;
        const ok = status >= 200 && status < 300;
        reader = ok ? replyBody(read(emit, header), header) : errorBody(status, header);
        if (!ok) expectEnd(ERROR_BODY_MS);
      },
      text(text, isLast) {
        if (settled || !reader) return;
        try {
          if (!complete) silentTicks = 0;
          if (reader.text(text) && !complete && !isLast) expectEnd(LINGER_MS);
        } catch (error) {
          unreadable(error);
        }
      },
      end,
      error(error) {
        if (error instanceof Fault) return fail(error);
        // `fetch` says only "fetch failed", and keeps the reason as its cause.
        const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
        const { message, code } = Object(cause) as NodeJS.ErrnoException;
        lose(`the connection failed (${message || code || String(cause)})`, cause);
      },
    });
    let timer = setInterval(tick, endpoint.stallMs / TICKS);
    if (signal) unsubscribe = onAbort(signal, () => fail(abortError(signal)));
  });
}
