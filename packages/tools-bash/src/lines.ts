import { StringDecoder } from 'node:string_decoder';

/** A line that is longer than this is passed on in pieces. */
const MAX_HELD_CHARS = 16_384;

/** Passes a stream on in whole lines, so that neither a character nor a secret is split between two pieces. */
export function wholeLines(send: (text: string) => void): { add(chunk: Buffer): void; end(): void } {
  const decoder = new StringDecoder();
  let held = '';
  return {
    add(chunk) {
      const text = held + decoder.write(chunk);
      const lineEnd = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
      const end = text.length - lineEnd > MAX_HELD_CHARS ? text.length : lineEnd;
      held = text.slice(end);
      if (end > 0) send(text.slice(0, end));
    },
    end() {
      const rest = held + decoder.end();
      held = '';
      if (rest) send(`${rest}\n`);
    },
  };
}
