import { createHash } from 'node:crypto';
import { appendFileSync, closeSync, createReadStream, mkdirSync, openSync, readSync } from 'node:fs';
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
const NEWLINE = 10;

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
  const { lineAt, starts, endsMidLine } = await index(path).catch((error) => {
    closeSync(file);
    throw error;
  });
  const base = createHash('sha256').update(JSON.stringify(question));
  let separator = endsMidLine ? '\n' : '';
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

/** Finds the line of each key and the offset of each line, and keeps none of the text. */
async function index(path: string): Promise<{ lineAt: Map<number, number>; starts: number[]; endsMidLine: boolean }> {
  const lineAt = new Map<number, number>();
  const starts = [0];
  let pieces: Buffer[] = [];
  const endLine = (): void => {
    const bytes = Buffer.concat(pieces);
    const key = keyOfLine(bytes.toString().trim(), `Line ${starts.length} of ${path}`);
    if (key) lineAt.set(slotOf(key), starts.length - 1);
    starts.push((starts.at(-1) ?? 0) + bytes.length);
    pieces = [];
  };
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    for (let from = 0; from < chunk.length; ) {
      const end = chunk.indexOf(NEWLINE, from) + 1;
      pieces.push(chunk.subarray(from, end || chunk.length));
      if (end) endLine();
      from = end || chunk.length;
    }
  }
  const endsMidLine = pieces.length > 0;
  if (endsMidLine) endLine();
  return { lineAt, starts, endsMidLine };
}

function keyOfLine(line: string, where: string): string | undefined {
  const record = parse(line);
  if (record?.focus === VERSION && typeof record.key === 'string' && typeof record.rawResponse === 'string') {
    return record.key;
  }
  if (Number(record?.focus) > VERSION) {
    throw new AgentError('newer_format', `${where} has a newer format. Upgrade @x/focus to read it.`);
  }
  // An empty line, or one that a kill cut short.
  if (!record && OPENING.startsWith(line.slice(0, OPENING.length))) return undefined;
  throw new AgentError('checkpoint', `${where} is not a checkpoint record. Give \`checkpoint\` a file of its own.`);
}

function parse(line: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
