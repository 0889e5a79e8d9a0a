import { closeSync, fstatSync, mkdirSync, openSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { AgentError, isRecord, messageOf } from '@x/agent-base';
import { tryParseJson } from '@x/agent-base/kit';
import { appendLines, type OpenFile, readBytes, readLines } from './lines.js';
import { PRIVATE_FILE } from './lock.js';

/** The records of one package. Each line is `{ [name]: version, key, ...record }`. */
export interface CheckpointFormat {
  /** The package's name, without its scope. */
  readonly name: string;
  readonly version: number;
  isWhole(record: Record<string, unknown>): boolean;
}

/** An append-only file of work that was paid for. Each record is found by a hash of all that was asked. */
export interface Checkpoint<Paid> {
  keyOf(input: unknown): string;
  find(key: string): Paid | undefined;
  add(key: string, paid: Paid): void;
  close(): void;
}

const KEY = /^[\da-f]{32}$/;

/** 48 bits of a key, as a number that a map holds cheaply. The line itself has the whole key. */
const slotOf = (key: string): number => Number.parseInt(key.slice(0, 12), 16);

/** Opens or creates a checkpoint. `question` is the part of what is asked that all inputs share. */
export async function openCheckpoint<Paid extends object>(
  path: string,
  format: CheckpointFormat,
  question: unknown,
): Promise<Checkpoint<Paid>> {
  const onFile = <T>(work: () => T): T => {
    try {
      return work();
    } catch (cause) {
      throw new AgentError('checkpoint', `Could not use the checkpoint ${path}: ${messageOf(cause)}`, { cause });
    }
  };
  const fd = onFile(() => {
    mkdirSync(dirname(path), { recursive: true });
    return openSync(path, 'a+', PRIVATE_FILE);
  });
  const fileNow = (): OpenFile => ({ fd, size: fstatSync(fd).size, appends: true });
  const { slots, offsets } = await index(fileNow(), path, format).catch((error) => {
    closeSync(fd);
    throw error;
  });
  const base = process.getBuiltinModule('node:crypto').createHash('sha256').update(JSON.stringify(question));
  return {
    keyOf: (input) => base.copy().update(JSON.stringify(input)).digest('hex').slice(0, 32),
    find(key) {
      const at = slots.get(slotOf(key));
      if (at === undefined) return undefined;
      const [start = 0, end = 0] = offsets.slice(at, at + 2);
      const record = parse(
        onFile(() => readBytes({ fd }, start, end))
          .toString()
          .trim(),
      );
      return record?.key === key ? (record as unknown as Paid) : undefined;
    },
    // Synchronous, so that an answer is with the operating system before anything else can happen.
    add: (key, paid) =>
      onFile(() => appendLines(fileNow(), `${JSON.stringify({ [format.name]: format.version, key, ...paid })}\n`)),
    close: () => closeSync(fd),
  };
}

interface Index {
  /** For each key's slot, the place in `offsets` of its line. */
  readonly slots: Map<number, number>;
  /** Where each line starts and ends, in pairs. */
  readonly offsets: number[];
}

/** Finds the line of each key, and keeps none of the text. Drops a last line that was cut. */
async function index(file: OpenFile, path: string, format: CheckpointFormat): Promise<Index> {
  const slots = new Map<number, number>();
  const offsets: number[] = [];
  for await (const lines of readLines(file)) {
    for (const { text, number, start, end, isEnded } of lines) {
      const record = parse(text);
      if (!isEnded && !record && isCut(text, start, format)) {
        truncateSync(path, start);
      } else {
        slots.set(slotOf(keyIn(record, `Line ${number} of ${path}`, format)), offsets.length);
        offsets.push(start, end);
      }
    }
  }
  return { slots, offsets };
}

/** A kill leaves the beginning of a record, and a power cut may leave zeros after the records. */
function isCut(line: string, start: number, { name }: CheckpointFormat): boolean {
  const opening = `{"${name}":`;
  const written = start > 0 ? line.replaceAll('\0', '') : line;
  return opening.startsWith(written.slice(0, opening.length));
}

function keyIn(record: Record<string, unknown> | undefined, where: string, format: CheckpointFormat): string {
  const { [format.name]: version, key } = record ?? {};
  if (Number(version) > format.version) {
    throw new AgentError('newer_format', `${where} has a newer format. Upgrade @x/${format.name} to read it.`);
  }
  const isWhole = record && version === format.version && format.isWhole(record);
  if (isWhole && typeof key === 'string' && KEY.test(key)) return key;
  const fix =
    'If it is damaged, delete the line to ask about its input again. Otherwise give `checkpoint` a file of its own';
  throw new AgentError('checkpoint', `${where} is not a checkpoint record. ${fix}.`);
}

function parse(line: string): Record<string, unknown> | undefined {
  const value = tryParseJson(line);
  return isRecord(value) ? value : undefined;
}
