import { isRecord, type Usage } from '@x/agent-base';
import { type Checkpoint, type CheckpointFormat, openCheckpoint } from '@x/node-kit';

/** A checkpoint's record: the model's text, with `error` if that text was unusable. */
export interface SavedAnswer {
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
export function openAnswers(path: string, question: unknown): Promise<Checkpoint<SavedAnswer>> {
  return openCheckpoint(path, FORMAT, question);
}
