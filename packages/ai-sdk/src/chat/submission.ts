import type { Json, Part } from '@x/agent-base';
import { earlierInputs, filePart, parse, refusal, type UserInput } from '@x/server/kit';
import { z } from 'zod';

interface Common {
  readonly chatId: string;
  readonly messageId: string;
}

/** All that is taken from a POST: the user's newest message, or answers to what the newest reply asks. */
export type Submission =
  | (Common & {
      readonly type: 'input';
      readonly content: Part[];
      /** The user's messages directly before this one, newest first. */
      readonly earlier: Iterable<UserInput>;
      /** `resend` is an edit, or `sendMessage()` with no message. A `send` that is already known is a duplicate. */
      readonly intent: 'send' | 'resend' | 'regenerate';
    })
  | (Common & {
      readonly type: 'answers';
      readonly approvals: Map<string, Json>;
      readonly answers: Map<string, Json>;
      /** Where the client's last step begins. It only decides how much is sent again. */
      readonly position: number | undefined;
    });

// Counted before the items are checked, each of which could add an issue.
const MAX_PARTS = 100_000;
const MAX_ANSWERS = 1000;
const id = z.string().min(1).max(200);
const part = z.object({
  type: z.string(),
  text: z.string().optional(),
  url: z.string().optional(),
  mediaType: z.string().max(200).optional(),
  filename: z.string().max(1000).optional(),
  state: z.string().optional(),
  approval: z.object({ id, approved: z.boolean().optional(), reason: z.string().optional() }).optional(),
});
const message = z.object({
  id,
  role: z.enum(['user', 'assistant']),
  parts: z.array(z.unknown()).max(MAX_PARTS).pipe(z.array(part)),
  metadata: z.object({ position: z.int().nonnegative() }).optional().catch(undefined),
});
const body = z.object({
  id,
  messages: z.array(z.unknown()).min(1),
  trigger: z.string().optional(),
  messageId: z.string().nullish(),
  answers: z
    .custom((value) => Object.keys(value ?? {}).length <= MAX_ANSWERS, `Send at most ${MAX_ANSWERS}`)
    .pipe(z.record(id, z.custom<Json>()))
    .default({}),
});

export function submissionOf(json: unknown): Submission {
  const { id: chatId, messages, trigger, messageId: target, answers } = parse(body, json);
  const { id: messageId, role, parts, metadata } = parse(message, messages.at(-1));
  const isRegeneration = trigger === 'regenerate-message';
  if (target && target !== messageId && !isRegeneration)
    throw refusal(409, 'Only the newest message can be answered. Reload the conversation.');
  if (role === 'user') {
    const content = parts.flatMap(contentOf);
    const intent = isRegeneration ? 'regenerate' : target ? 'resend' : 'send';
    return { type: 'input', chatId, messageId, content, earlier: earlierInputs(messages, inputOf), intent };
  }

  const approvals = new Map<string, Json>();
  for (const { state, approval } of parts) {
    if (state !== 'approval-responded' || !approval) continue;
    approvals.set(approval.id, { decision: approval.approved ? 'allow-once' : 'deny', reason: approval.reason ?? '' });
  }
  const others = new Map(Object.entries(answers));
  return { type: 'answers', chatId, messageId, approvals, answers: others, position: metadata?.position };
}

function inputOf(given: unknown): UserInput {
  const { id, parts } = parse(message, given);
  return { id, content: parts.flatMap(contentOf) };
}

function contentOf({ type, text = '', url = '', mediaType, filename: name }: z.infer<typeof part>): Part[] {
  if (type === 'text') return text.trim() === '' ? [] : [{ type, text }];
  if (type === 'file') return [filePart(url, mediaType, name)];
  throw refusal(400, 'A message can hold only text and files.');
}
