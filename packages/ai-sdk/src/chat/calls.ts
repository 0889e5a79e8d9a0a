import {
  type Approval,
  type EntryOf,
  type Json,
  type Part,
  type Question,
  type ToolCallPart,
  textOf,
} from '@x/agent-base';
import { FAILURES } from '@x/server/kit';
import type { FileUIPart, TextUIPart, UIMessageChunk } from 'ai';

export function uiParts(content: readonly Part[]): (TextUIPart | FileUIPart)[] {
  return content.map((part) => {
    if (part.type === 'text') return { type: 'text', text: part.text };
    const filename = part.type === 'file' ? part.name : undefined;
    return { type: 'file', mediaType: part.mediaType, filename, url: `data:${part.mediaType};base64,${part.data}` };
  });
}

/** A value that the client will parse. It ends the stream over a key that could change a prototype. */
export function parsable(value: unknown): unknown {
  const json = JSON.stringify(value) ?? '';
  const has = (key: string): boolean => json.includes(`"${key}":`);
  return has('__proto__') || (has('constructor') && has('prototype')) ? json : value;
}

/**
 * The chunks for a turn's calls and questions. A call is shown only once it starts, asks or ends, because `useChat`
 * does not send an approval while another call of that step looks unfinished.
 */
export class CallChunks {
  readonly #calls = new Map<string, ToolCallPart>();
  /** For each nested call, the model's call that it is part of. Only its approvals are shown. */
  readonly #outer = new Map<string, string>();
  readonly #questions = new Map<string, Question>();
  /** The arguments on screen, by call id. */
  readonly #shown = new Map<string, unknown>();

  expect(call: ToolCallPart): void {
    this.#calls.set(call.id, call);
  }

  nest({ call, parentCall }: EntryOf<'call'>): void {
    this.#outer.set(call.id, this.#outer.get(parentCall) ?? parentCall);
  }

  /** `args` is what runs, where an approver or middleware has changed it. */
  started(callId: string, args: unknown = this.#shown.get(callId)): UIMessageChunk[] {
    const call = this.#calls.get(callId);
    return call ? [this.#show(callId, call.name, args ?? JSON.parse(call.arguments))] : [];
  }

  ended({ callId: toolCallId, status, content }: EntryOf<'tool-result'>): UIMessageChunk[] {
    if (!this.#calls.has(toolCallId)) return [];
    const chunks = this.#shown.has(toolCallId) ? [] : this.started(toolCallId);
    if (status === 'denied') return [...chunks, { type: 'tool-output-denied', toolCallId }];
    if (status !== 'ok') return [...chunks, { type: 'tool-output-error', toolCallId, errorText: FAILURES[status] }];
    const output = content.every((part) => part.type === 'text') ? outputOf(textOf(content)) : uiParts(content);
    return [...chunks, { type: 'tool-output-available', toolCallId, output }];
  }

  asked(question: Question): UIMessageChunk[] {
    const { id, kind, payload } = question;
    const callId = this.#outer.get(question.callId ?? '') ?? question.callId;
    this.#questions.set(id, question);
    if (kind !== 'approval') return [questionChunk(question)];
    const { tool, args, path, scope } = payload as Omit<Approval, 'id'>;
    const toolCallId = this.#partOf(question);
    const approvalDescriptor = path || scope ? { path, scope } : undefined;
    const waiting: UIMessageChunk[] =
      callId !== undefined && callId !== toolCallId && this.#shown.has(callId)
        ? [{ type: 'tool-output-available', toolCallId: callId, output: 'Waiting for an approval.' }]
        : [];
    return [
      ...waiting,
      // These are the arguments that will run, after defaults and middleware.
      this.#show(toolCallId, tool, args),
      { type: 'tool-approval-request', approvalId: id, toolCallId, approvalDescriptor },
    ];
  }

  /** No part is left as `approval-responded`, for which `useChat` would send the answer again and again. */
  answered({ id, answer, reason }: EntryOf<'answer'>): UIMessageChunk[] {
    const question = this.#questions.get(id);
    if (!question) return [];
    if (question.kind !== 'approval') return [questionChunk(question, answer)];
    const toolCallId = this.#partOf(question);
    const approved = answer === 'allow-once' || answer === 'allow-always';
    const response: UIMessageChunk = { type: 'tool-approval-response', approvalId: id, approved, reason };
    if (!approved) return [response, { type: 'tool-output-denied', toolCallId }];
    if (this.#calls.has(toolCallId)) return [response, ...this.started(toolCallId)];
    return [response, { type: 'tool-output-available', toolCallId, output: 'Approved.' }];
  }

  /** An approval that is not for the call itself, such as a child's, gets a part of its own. */
  #partOf({ id, callId = '', payload }: Question): string {
    const { tool, path } = payload as Omit<Approval, 'id'>;
    return !path && this.#calls.get(callId)?.name === tool ? callId : id;
  }

  #show(toolCallId: string, toolName: string, args: unknown): UIMessageChunk {
    this.#shown.set(toolCallId, args);
    // The flag keeps the client from running the call, and from waiting for its own result.
    return { type: 'tool-input-available', toolCallId, toolName, input: parsable(args), providerExecuted: true };
  }
}

function questionChunk({ id, kind, payload }: Question, answer?: Json): UIMessageChunk {
  const data = { kind, payload: parsable(payload), answer: parsable(answer) };
  return { type: 'data-question', id, data };
}

/** The log keeps a result as text. One that is exactly the JSON of an object or a list was one. */
function outputOf(text: string): unknown {
  if (!/^[[{]/.test(text)) return text;
  try {
    const value: unknown = JSON.parse(text);
    return JSON.stringify(value) === text ? parsable(value) : text;
  } catch {
    // Also for JSON that is too deep to write again.
    return text;
  }
}
