import { AgentError } from '../error.js';
import { applyEdit, type ViewMessage } from '../log/edit.js';
import { suspectedInput } from '../log/rejected-input.js';
import type { Attempt } from '../middleware/parts.js';
import type { CallModelOptions } from '../model/call-model.js';
import type { Reply } from '../model/reply.js';
import { recorderOf } from './record-request.js';
import { request } from './request.js';
import type { Run } from './run.js';

/**
 * Sends a step's request. One that is refused as the last run's was goes out again without the messages that may be
 * the cause. They leave the model's view only if that request is answered, so a bad setting costs no message.
 */
export function stepRequest(run: Run, attempt: Attempt, options: CallModelOptions): Promise<Reply> {
  const recorder = recorderOf(run, attempt.request);
  const sent = request(run, attempt, options, recorder);
  // Nothing is in doubt unless the last run failed.
  if (!run.log.progress.lastStop?.code) return sent;
  return sent.catch(async (error) => {
    const edit = error instanceof AgentError && suspectedInput(run.log, error);
    if (!edit) throw error;
    // An ephemeral message has no id, so the edit passes over it.
    const messages = applyEdit(attempt.request.messages as ViewMessage[], edit, 0);
    const reply = await request(run, { ...attempt, request: { ...attempt.request, messages } }, options, recorder);
    await run.writer.write([{ type: 'edit', edit }]);
    run.warn('input_left_out', `Earlier content is left out from now on, because it fails requests: ${error.message}`);
    return reply;
  });
}
