import type { ContentPart, Interrupt, Message } from '@ag-ui/core';
import { callsOf, type Entry, type Part, type Question, type Session, textOf } from '@x/agent-base';
import { FAILURES } from '../kit/http.js';
import { nextTurn, type Turn, turnsOf } from '../kit/turns.js';

/** The stock client gives up on an event of 10 MB, and a snapshot of the whole history is one event. */
const MAX_STREAMED_FILE = 500_000;

const APPROVAL_SCHEMA = {
  type: 'object',
  properties: {
    decision: { enum: ['allow-once', 'allow-always', 'deny'] },
    reason: { type: 'string' },
    args: { type: 'object' },
  },
  required: ['decision'],
};

/** What a client is sent of a conversation. */
export interface Shown {
  readonly sendReasoning: boolean;
  /** Without it, a note stands for each large file. */
  readonly wholeFiles?: boolean;
}

/** Turns the entries of one turn, in order, into AG-UI's messages. */
export class TurnMessages {
  readonly #turn: Turn;
  readonly #shown: Shown;
  #replies = 0;

  constructor(turn: Turn, shown: Shown) {
    this.#turn = turn;
    this.#shown = shown;
  }

  /** The id of the reply that comes next. It needs no position, so it is known while that reply streams. */
  get nextId(): string {
    return `${this.#turn.replyId}-${this.#replies}`;
  }

  /** The messages of entries that begin with the turn's input. */
  all(entries: readonly Entry[]): Message[] {
    return entries.flatMap((entry, offset) => this.of(entry, this.#turn.position + offset));
  }

  of(entry: Entry, position: number): Message[] {
    const id = position === this.#turn.position ? this.#turn.inputId : `${this.#turn.replyId}-at-${position}`;
    if (entry.type === 'input' && entry.source === 'user' && entry.content.length > 0)
      return [{ id, role: 'user', content: this.#content(entry.content) }];
    if (entry.type === 'tool-result' && entry.parentCall === undefined) {
      const error = entry.status === 'ok' ? undefined : FAILURES[entry.status];
      return [{ id, role: 'tool', toolCallId: entry.callId, content: error ?? this.#content(entry.content), error }];
    }
    if (entry.type === 'partial') return this.#reply({ content: entry.text, metadata: { stopped: true } }, '');
    if (entry.type !== 'reply' || entry.content.length === 0) return [];
    const calls = callsOf(entry.content).map(({ id, name, arguments: args }) => ({
      id,
      type: 'function' as const,
      function: { name, arguments: args },
    }));
    const reply = { content: textOf(entry.content) || undefined, toolCalls: calls.length > 0 ? calls : undefined };
    return this.#reply(reply, this.#shown.sendReasoning ? textOf(entry.content, 'reasoning') : '');
  }

  #reply(fields: object, reasoning: string): Message[] {
    const reply: Message = { id: this.nextId, role: 'assistant', ...fields };
    this.#replies++;
    return reasoning ? [{ id: reasoningId(reply.id), role: 'reasoning', content: reasoning }, reply] : [reply];
  }

  #content(parts: readonly Part[]): string | ContentPart[] {
    if (parts.every((part) => part.type === 'text')) return parts.map(({ text }) => text).join('\n');
    return parts.map((part): ContentPart => {
      if (part.type === 'text') return { type: 'text', text: part.text };
      const filename = part.type === 'file' ? part.name : undefined;
      if (part.data.length > MAX_STREAMED_FILE && !this.#shown.wholeFiles)
        return { type: 'text', text: `[File: ${filename ?? part.mediaType}]` };
      const source = { type: 'data', value: part.data, mimeType: part.mediaType } as const;
      return { type: part.type === 'image' ? 'image' : 'document', source, metadata: filename && { filename } };
    });
  }
}

/** Whether an id is one that `TurnMessages` gives to input in the middle of a turn. */
export function isSteering(messageId: string): boolean {
  return /^reply-\d.*-at-\d+$/.test(messageId);
}

export function reasoningId(replyId: string): string {
  return `${replyId}-reasoning`;
}

/** A loaded conversation, or its first so many turns, with what compaction has hidden from the model. */
export function messagesOf(session: Session, shown: Shown, turns?: number): Message[] {
  return turnsOf(session)
    .slice(0, turns)
    .flatMap((turn) => new TurnMessages(turn, shown).all(session.slice(turn.position, nextTurn(session, turn))));
}

/** A question as an interrupt. One that a child or a nested call asks points at no call, since the client has none. */
export function interruptOf({ id, kind, payload, callId, expiresAt }: Question, entries: readonly Entry[]): Interrupt {
  const { tool, path } = (kind === 'approval' ? payload : {}) as { tool?: string; path?: string };
  const calls = callsOf(entries.findLast((entry) => entry.type === 'reply')?.content ?? []);
  const call = calls.find(({ id, name }) => id === callId && !path && name === (tool ?? name));
  return {
    id,
    reason: kind,
    message: tool ? `Allow ${tool}?` : typeof payload === 'string' ? payload : undefined,
    toolCallId: call?.id,
    responseSchema: tool ? APPROVAL_SCHEMA : undefined,
    expiresAt: expiresAt === undefined ? undefined : new Date(expiresAt).toJSON(),
    metadata: payload === null ? undefined : { payload },
  };
}
