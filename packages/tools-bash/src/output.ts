import { StringDecoder } from 'node:string_decoder';

/** Collects a stream's start and end, and only counts what lies between. */
export function boundedOutput(limit: number): { add(chunk: Buffer): void; text(): string; isCut(): boolean } {
  const half = limit >> 1;
  const head: Buffer[] = [];
  const tail: Buffer[] = [];
  let tailBytes = 0;
  let total = 0;
  return {
    add(chunk) {
      const room = Math.max(0, limit - half - total);
      total += chunk.length;
      if (room > 0) head.push(chunk.subarray(0, room));
      if (room >= chunk.length) return;
      tail.push(chunk.subarray(room));
      tailBytes += chunk.length - room;
      while (tail[0] && tailBytes - tail[0].length >= half) tailBytes -= tail.shift()?.length ?? 0;
    },
    text() {
      if (total <= limit) return Buffer.concat([...head, ...tail]).toString();
      // Neither side keeps part of a character: the decoder holds back one at the end, and the start is skipped.
      const first = new StringDecoder().write(Buffer.concat(head));
      const rest = Buffer.concat(tail).subarray(tailBytes - half);
      const last = rest.toString().replace(/^\ufffd{1,3}/, '');
      return `${first}\n[… ${total - limit} of ${total} bytes cut …]\n${last}`;
    },
    isCut: () => total > limit,
  };
}

/** Output that waits for its reader. Past the limit, whole lines are dropped from the middle. */
export function unreadOutput(limit: number): { add(text: string): void; peek(): string; take(): string } {
  let output = boundedOutput(limit);
  const peek = (): string =>
    output.isCut() ? output.text().replace(/^.*\n(\[… \d+ of \d+ bytes cut …\]\n).*\n/m, '$1') : output.text();
  return {
    add: (text) => output.add(Buffer.from(text)),
    peek,
    take() {
      const text = peek();
      output = boundedOutput(limit);
      return text;
    },
  };
}
