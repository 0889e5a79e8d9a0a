import { once } from 'node:events';
import { fstatSync } from 'node:fs';
import { AgentError } from '@x/agent-base';
import { decodeText } from '../project/decode.js';
import { warn } from './report.js';

const MAX_BYTES = 10 * 1024 * 1024;
const NOTICE_MS = 3000;
const SOCKET_WAIT_MS = 100;

/**
 * The text on standard input, or nothing on a terminal. A pipe or file is read to its end. A socket is what a program
 * leaves its child by default, often never to write or close it, so unless `isExpected` it must speak at once.
 */
export async function pipedInput(isExpected: boolean): Promise<string> {
  const stats = fstatSync(0);
  if (!stats.isFIFO() && !stats.isFile() && !stats.isSocket()) return '';
  if (stats.isSocket() && !isExpected && !(await speaksAtOnce())) return '';
  const notice = setTimeout(() => warn('Waiting for standard input to end. To send none, add: < /dev/null'), NOTICE_MS);
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of process.stdin) {
      bytes += chunk.length;
      if (bytes > MAX_BYTES) throw new AgentError('invalid_input', 'The input is over 10 MiB. Name its file instead.');
      chunks.push(chunk);
    }
  } finally {
    clearTimeout(notice);
  }
  const all = Buffer.concat(chunks);
  if (all.includes(0)) throw new AgentError('invalid_input', 'The input is binary or UTF-16. Pipe in UTF-8 text.');
  const text = decodeText(all, 'The input');
  return text.trim() === '' ? '' : text;
}

async function speaksAtOnce(): Promise<boolean> {
  const { stdin } = process;
  const spoke = once(stdin, 'readable').then(
    () => true,
    () => false,
  );
  // Timers run before I/O, so a busy process must look once more before it gives up.
  const silence = new Promise<false>((resolve) =>
    setTimeout(() => setImmediate(resolve, false), SOCKET_WAIT_MS).unref(),
  );
  if (await Promise.race([spoke, silence])) return true;
  stdin.unref();
  void spoke.then(
    () => stdin.readableLength > 0 && warn('Input came too late and was not sent. End the message with - to wait.'),
  );
  return false;
}
