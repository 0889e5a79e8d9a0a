import { isRecord, type Usage } from '@x/agent-base';
import { type Checkpoint, type CheckpointFormat, openCheckpoint } from '@x/node-kit';

/** What was paid for: an answer's text, or with `error`, a text that was of no use. */
export interface Paid {
  readonly rawResponse: string;
  readonly usage: Usage;
  readonly error?: { readonly code: string; readonly message: string };
}

const FORMAT: CheckpointFormat = {
  name: 'focus',
  version: 1,
  isWhole: ({ rawResponse, usage }) => typeof rawResponse === 'string' && isRecord(usage),
};

/** Opens the file of answers to one question. Each is found by its input, so inputs may change their order. */
export function openAnswers(path: string, question: unknown): Promise<Checkpoint<Paid>> {
  return openCheckpoint(path, FORMAT, question);
}
