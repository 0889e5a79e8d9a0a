import type { ContentPart } from '@ag-ui/core';
import { ResumeEntrySchema, UserMessageSchema } from '@ag-ui/core/schemas';
import { isRecord, type Json, type Part } from '@x/agent-base';
import { z } from 'zod';
import { parse, refusal } from '../kit/http.js';
import { earlierInputs, isFromUser, type UserInput } from '../kit/unsent.js';
import { filePart } from '../kit/uploads.js';

/** All that is taken from a `RunAgentInput`. The server has the history, and takes no tools or state from a client. */
export interface RunInput {
  readonly threadId: string;
  readonly runId: string;
  /** The last message, if it is the user's. */
  readonly message: UserInput | undefined;
  /** The user's messages directly before that one, newest first. */
  readonly earlier: Iterable<UserInput>;
  /** By interrupt. One that the client abandoned has `null`. */
  readonly answers: Map<string, Json>;
  /** Whether to try a run that failed or was cancelled again. */
  readonly retry: boolean;
}

// Counted before the items are checked, each of which could add an issue.
const MAX_ITEMS = 1000;
const id = z.string().min(1).max(200);
const items = z.array(z.unknown()).max(MAX_ITEMS);
const envelope = z.object({
  threadId: id,
  runId: id,
  messages: z.array(z.unknown()),
  resume: items.nullish(),
  forwardedProps: z.unknown().optional(),
});
const bounded = z.object({ id, content: z.union([z.string(), items]) });

export function runInputOf(body: unknown): RunInput {
  const { threadId, runId, messages, resume, forwardedProps } = parse(envelope, body);
  const answers = new Map<string, Json>();
  for (const entry of resume ?? []) {
    const { interruptId, status, payload } = parse(ResumeEntrySchema, entry);
    if (status === 'resolved' && payload === undefined) throw refusal(400, 'A resolved interrupt needs a payload.');
    answers.set(interruptId, status === 'resolved' ? payload : null);
  }
  const last = messages.at(-1);
  const message = isFromUser(last) ? messageOf(last) : undefined;
  const earlier = earlierInputs(messages, messageOf);
  const retry = isRecord(forwardedProps) && forwardedProps.retry === true;
  return { threadId, runId, answers, message, earlier, retry };
}

function messageOf(given: unknown): UserInput {
  parse(bounded, given);
  const { id, content } = parse(UserMessageSchema, given);
  const parts = typeof content === 'string' ? [{ type: 'text', text: content } as const] : content;
  return { id, content: (parts as ContentPart[]).map(partOf) };
}

function partOf(part: ContentPart): Part {
  if (part.type === 'text') return { type: 'text', text: part.text };
  const { source, metadata } = part;
  const name = typeof metadata?.filename === 'string' ? metadata.filename.slice(0, 1000) : undefined;
  const url = source.type === 'data' ? `data:;base64,${source.value}` : source.value;
  return filePart(url, source.mimeType?.slice(0, 200), name);
}
