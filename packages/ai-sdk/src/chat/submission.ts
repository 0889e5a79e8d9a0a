import type { Json, Part } from '@x/agent-base';
import { z } from 'zod';
import { refusal } from './refusal.js';

interface Common {
  readonly chatId: string;
  readonly messageId: string;
}

/** All that is taken from a POST: the user's newest message, or answers to what the newest reply asks. */
export type Submission =
  | (Common & {
      readonly type: 'input';
      readonly content: Part[];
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
const MAX_ANSWER_NESTING = 100;
const id = z.string().min(1).max(200);
const part = z.object({
  type: z.string(),
  text: z.string().optional(),
  url: z.string().optional(),
  mediaType: z.string().max(200).optional(),
  filename: z.string().max(1000).optional(),
  state: z.string().optional(),
  approval: z.object({ id, approved: z.boolean().optional() }).optional(),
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
    .pipe(z.record(id, z.custom<Json>(isShallow, 'The answer is nested too deeply')))
    .default({}),
});

export async function readSubmission(request: Request, maxBytes: number): Promise<Submission> {
  // Another site's form cannot send this type without the browser asking first.
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get('content-type') ?? ''))
    throw refusal(415, 'Send the body as application/json.');
  const { id: chatId, messages, trigger, messageId: target, answers } = parse(body, await readJson(request, maxBytes));
  const { id: messageId, role, parts, metadata } = parse(message, messages.at(-1));
  const isRegeneration = trigger === 'regenerate-message';
  if (target && target !== messageId && !isRegeneration)
    throw refusal(409, 'Only the newest message can be answered. Reload the conversation.');
  if (role === 'user') {
    const content = parts.flatMap(contentOf);
    if (content.length === 0) throw refusal(400, 'The message is empty.');
    const intent = isRegeneration ? 'regenerate' : target ? 'resend' : 'send';
    return { type: 'input', chatId, messageId, content, intent };
  }

  const approvals = new Map<string, Json>();
  for (const { state, approval } of parts) {
    if (state === 'approval-responded' && approval)
      approvals.set(approval.id, approval.approved ? 'allow-once' : 'deny');
  }
  const others = new Map(Object.entries(answers));
  return { type: 'answers', chatId, messageId, approvals, answers: others, position: metadata?.position };
}

async function readJson({ body: stream }: Request, maxBytes: number): Promise<unknown> {
  let size = 0;
  const bound = new TransformStream<Uint8Array, Uint8Array>({
    transform(bytes, controller) {
      size += bytes.length;
      if (size > maxBytes) throw new RangeError();
      controller.enqueue(bytes);
    },
  });
  try {
    // Cancelling the source would close the socket before the refusal is sent.
    return await new Response(stream?.pipeThrough(bound, { preventCancel: true })).json();
  } catch {
    if (size <= maxBytes) throw refusal(400, 'The body is not JSON.');
    throw refusal(413, `The body is over ${maxBytes} bytes. Send only the newest message, with smaller files.`);
  }
}

function parse<T>(schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [issue] = error.issues;
  throw refusal(
    400,
    `This is no chat request. ${issue?.path.join('.').slice(0, 200) || 'Its shape'}: ${issue?.message}.`,
  );
}

function contentOf({ type, text = '', url = '', mediaType, filename: name }: z.infer<typeof part>): Part[] {
  if (type === 'text') return text.trim() === '' ? [] : [{ type, text }];
  if (type !== 'file') throw refusal(400, 'A message can hold only text and files.');
  // The server never fetches an address that a client names.
  const [head, stated] = /^data:([^;,]{0,200})[^,]{0,200};base64,/.exec(url) ?? [];
  const data = url.slice(head?.length);
  if (!head || !data || data.length % 4 !== 0 || !/^[A-Za-z0-9+/]+={0,2}$/.test(data))
    throw refusal(400, 'A file must be a data: URL in base64, and not empty.');
  const media = { mediaType: mediaType || stated || 'application/octet-stream', data };
  return [media.mediaType.startsWith('image/') ? { type: 'image', ...media } : { type: 'file', ...media, name }];
}

function isShallow(value: unknown, levels = MAX_ANSWER_NESTING): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return levels > 0 && Object.values(value).every((child) => isShallow(child, levels - 1));
}
