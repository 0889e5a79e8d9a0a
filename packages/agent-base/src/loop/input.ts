import { abortable } from '../abort.js';
import { AgentError } from '../error.js';
import type { EntryBody } from '../log/entry.js';
import { compose } from '../middleware/compose.js';
import type { InputContext } from '../middleware/contract.js';
import { plainBase64 } from '../model/base64.js';
import type { Part } from '../model/message.js';
import { dueInput } from './plan.js';
import type { Run } from './run.js';
import { scopeOf } from './scope.js';
import { Transaction } from './transaction.js';

/** What a user says: text, or a list of texts, images and files. */
export type Input = string | readonly (string | Part)[];

/** Above any provider's limit on a request. */
const MAX_INPUT_CHARACTERS = 100_000_000;

/** Checks input before anything is recorded. */
export function toContent(input: Input): Part[] {
  const content = cleanParts(input);
  if (content.length === 0)
    throw new AgentError('invalid_input', 'The input is empty. To resume a run, pass undefined.');
  return content;
}

function cleanParts(input: Input): Part[] {
  const parts = (Array.isArray(input) ? input : [input]).map(toPart);
  const size = parts.reduce((sum, part) => sum + (part.type === 'text' ? part.text : part.data).length, 0);
  if (size > MAX_INPUT_CHARACTERS) {
    throw new AgentError(
      'invalid_input',
      `The input has ${size} characters, and the limit is ${MAX_INPUT_CHARACTERS}.`,
    );
  }
  return parts.filter((part) => part.type !== 'text' || part.text.trim() !== '');
}

function toPart(given: string | Part): Part {
  const part: Part = typeof given === 'string' ? { type: 'text', text: given } : given;
  if (part?.type === 'text' && typeof part.text === 'string') return { type: 'text', text: part.text.toWellFormed() };
  if (part?.type !== 'image' && part?.type !== 'file') {
    throw new AgentError(
      'invalid_input',
      "Input must be text, or a list of parts of the type 'text', 'image' or 'file'.",
    );
  }
  const data = plainBase64(part.data);
  if (typeof part.mediaType !== 'string' || !data) {
    throw new AgentError(
      'invalid_input',
      `A part of the type '${part.type}' needs a \`mediaType\`, and \`data\` in plain base64.`,
    );
  }
  return { ...part, data };
}

/** Passes input through the middleware, and gives its entry followed by what they decided. */
export async function inputEntries(run: Run, given: readonly Part[], queued?: number): Promise<readonly EntryBody[]> {
  const { writer } = run;
  const layers = run.config.hooks.wrapInput;
  if (layers.length === 0) return [{ type: 'input', source: 'user', content: given, queued }];
  const transaction = new Transaction(writer);
  const context = Object.assign(scopeOf(run, transaction), { content: given });
  writer.awaitsOutcome = true;
  try {
    const wrapped = compose<InputContext, readonly Part[]>(layers, context, async (final) => final.content);
    const passed = await abortable(wrapped, run.signal);
    // Input that a guard stopped the run for must not reach the model when the run is resumed.
    const content = transaction.stopped ? [] : cleanParts(passed);
    return transaction.commit([{ type: 'input', source: 'user', content, queued }]);
  } finally {
    writer.awaitsOutcome = false;
    transaction.abort();
  }
}

/** Moves the steering or follow-up that is due into the conversation. */
export async function deliver(run: Run): Promise<void> {
  const { progress } = run.log;
  for (const position of dueInput(progress)) {
    if (run.stop) return;
    const entries = await inputEntries(run, progress.inbox.get(position)?.content ?? [], position).catch((error) => {
      // Left in the queue, input that middleware refuses would fail every later run.
      if (!run.signal.aborted) run.writer.queue({ type: 'input', source: 'user', content: [], queued: position });
      throw error;
    });
    await run.writer.write(entries);
  }
}
