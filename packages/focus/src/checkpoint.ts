import { createHash } from 'node:crypto';
import { appendFileSync, closeSync, createReadStream, mkdirSync, openSync, readSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { AgentError, isRecord, messageOf, type Usage } from '@x/agent-base';

/** What was paid for: an answer's text, or with `error`, a text that was of no use. */
export interface Paid {
  readonly rawResponse: string;
  readonly usage: Usage;
  readonly error?: { readonly code: string; readonly message: string };
}

/** An append-only file of answers. Each is found by a hash of all that was asked, so inputs may change their order. */
export interface Checkpoint {
  keyOf(input: unknown): string;
  find(key: string): Paid | undefined;
  add(key: string, paid: Paid): void;
  close(): void;
}

const VERSION = 1;
const OPENING = '{"focus":';
const KEY = /^[\da-f]{32}$/;
const AFTER_LINE = /(?<=\n|\r(?!\n))/;

/** 48 bits of a key, as a number that a map holds cheaply. The line itself has the whole key. */
const slotOf = (key: string): number => Number.parseInt(key.slice(0, 12), 16);

export async function openCheckpoint(path: string, question: unknown): Promise<Checkpoint> {
  const onFile = <T>(work: () => T): T => {
    try {
      return work();
    } catch (cause) {
      throw new AgentError('checkpoint', `Could not use the checkpoint ${path}: ${messageOf(cause)}`, { cause });
    }
  };
  const file = onFile(() => {
    mkdirSync(dirname(path), { recursive: true });
    return openSync(path, 'a+', 0o600);
  });
  const found = await index(path).catch((error) => {
    closeSync(file);
    throw error;
  });
  const base = createHash('sha256').update(JSON.stringify(question));
  const { lineAt, starts } = found;
  let { separator } = found;
  return {
    keyOf: (input) => base.copy().update(JSON.stringify(input)).digest('hex').slice(0, 32),
    find(key) {
      const line = lineAt.get(slotOf(key));
      if (line === undefined) return undefined;
      const [start = 0, end = 0] = starts.slice(line, line + 2);
      const bytes = Buffer.alloc(end - start);
      const length = onFile(() => readSync(file, bytes, 0, bytes.length, start));
      const record = parse(bytes.toString('utf8', 0, length).trim());
      return record?.key === key ? (record as unknown as Paid) : undefined;
    },
    // Synchronous, so that an answer is with the operating system before anything else can happen.
    add(key, paid) {
      onFile(() => appendFileSync(file, `${separator}${JSON.stringify({ focus: VERSION, key, ...paid })}\n`));
      separator = '';
    },
    close: () => closeSync(file),
  };
}

interface Index {
  readonly lineAt: Map<number, number>;
  readonly starts: number[];
  /** What to write before the next record. */
  readonly separator: string;
}

/** Finds the line of each key and the offset of each line, and keeps none of the text. Drops a last line that was cut. */
async function index(path: string): Promise<Index> {
  const lineAt = new Map<number, number>();
  const starts = [0];
  let separator = '';
  for await (const bytes of linesOf(path)) {
    const start = starts.at(-1) ?? 0;
    const line = Buffer.from(bytes, 'latin1').toString().trim();
    const record = parse(line);
    const isEnded = /[\r\n]/.test(bytes.slice(-1));
    if (!isEnded && !record && isCut(line, start)) {
      truncateSync(path, start);
      break;
    }
    if (line) lineAt.set(slotOf(keyIn(record, `Line ${starts.length} of ${path}`)), starts.length - 1);
    starts.push(start + bytes.length);
    separator = isEnded ? '' : '\n';
  }
  return { lineAt, starts, separator };
}

/** Each line with its end, as one character for each byte, so that lengths are offsets. */
async function* linesOf(path: string): AsyncGenerator<string> {
  let rest = '';
  for await (const chunk of createReadStream(path, 'latin1') as AsyncIterable<string>) {
    rest += chunk;
    if (!/[\r\n]/.test(chunk)) continue;
    const lines = rest.split(AFTER_LINE);
    rest = lines.pop() ?? '';
    yield* lines;
  }
  if (rest) yield* rest.split(AFTER_LINE);
}

/** A kill leaves the beginning of a record, and a power cut may leave zeros after the records. */
function isCut(line: string, start: number): boolean {
  const written = start > 0 ? line.replaceAll('\0', '') : line;
  return OPENING.startsWith(written.slice(0, OPENING.length));
}

function keyIn(record: Record<string, unknown> | undefined, where: string): string {
  const { focus, key, rawResponse, usage } = record ?? {};
  if (Number(focus) > VERSION) {
    throw new AgentError('newer_format', `${where} has a newer format. Upgrade @x/focus to read it.`);
  }
  const isWhole = focus === VERSION && typeof rawResponse === 'string' && isRecord(usage);
  if (isWhole && typeof key === 'string' && KEY.test(key)) return key;
  const fix =
    'If it is damaged, delete the line to ask about its input again. Otherwise give `checkpoint` a file of its own';
  throw new AgentError('checkpoint', `${where} is not a checkpoint record. ${fix}.`);
}

function parse(line: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
