import { type AssistantMessage, type Event, EventType, PROTOCOL_VERSION, type RunFinishedOutcome } from '@ag-ui/core';
import type { Delta, Entry, Json, Session } from '@x/agent-base';
import type { Ending } from '../kit/ending.js';
import type { Renderer } from '../kit/follow.js';
import { failureText } from '../kit/http.js';
import type { Turn } from '../kit/turns.js';
import { interruptOf, messagesOf, reasoningId, TurnMessages } from './messages.js';

/** The id of an event that is one of several for an entry. It names no place, so a client that has it gets a snapshot. */
const WITHIN = 'within';
/** Begins the id of a run's last event. */
export const END = 'end-';

/** What the renderer is told of its client. */
export interface Client {
  readonly threadId: string;
  readonly runId: string;
  readonly sendReasoning: boolean;
  /** Whether it needs the history, has it, or has it and the start of a reply. */
  readonly has: 'nothing' | 'history' | 'deltas';
}

/** Writes one turn as an AG-UI run. The protocol cannot take text back, so a snapshot replaces a discarded attempt. */
export class AgUiRenderer implements Renderer {
  readonly #client: Client;
  /** The entries from the turn's input on, as far as the client has them. */
  #entries: Entry[] = [];
  #turn!: Turn;
  #messages: TurnMessages | undefined;
  #hasDeltas: boolean;
  #open: Delta['type'] | undefined;
  #frames = '';

  constructor(client: Client) {
    const { threadId, runId, has } = client;
    this.#client = client;
    this.#hasDeltas = has === 'deltas';
    this.#send({ type: EventType.RUN_STARTED, threadId, runId, protocolVersion: PROTOCOL_VERSION });
  }

  take(): string {
    const frames = this.#frames;
    this.#frames = '';
    return frames;
  }

  async begin(session: Session, turn: Turn, from: number): Promise<void> {
    this.#turn = turn;
    this.#messages = new TurnMessages(turn, this.#client);
    this.#entries = [...session.slice(turn.position, from)];
    this.#messages.all(this.#entries);
    if (this.#client.has === 'nothing') await this.#snapshot(session);
  }

  delta({ type, text: delta }: Delta, position: string): void {
    if (type === 'reasoning-delta' && !this.#client.sendReasoning) return;
    this.#switchTo(type);
    this.#hasDeltas = true;
    const messageId = this.#replyId;
    if (type === 'text-delta') this.#send({ type: EventType.TEXT_MESSAGE_CONTENT, messageId, delta }, position);
    else this.#send({ type: EventType.REASONING_MESSAGE_CONTENT, messageId: reasoningId(messageId), delta }, position);
  }

  async discard(session: Session | undefined): Promise<void> {
    this.#switchTo(undefined);
    if (this.#hasDeltas && session) await this.#snapshot(session);
    this.#hasDeltas = false;
  }

  async entry(entry: Entry, index: number, session: Session): Promise<void> {
    const isReply = entry.type === 'reply' || entry.type === 'partial';
    if (isReply && this.#open === 'reasoning-delta') this.#switchTo(undefined);
    const message = this.#add(entry);
    const position = String(index + 1);
    if (message?.role === 'assistant') this.#reply(message, position);
    // No other event adds a user's message with its files.
    else if (message?.role === 'user') await this.#snapshot(session);
    else if (message?.role === 'tool') {
      const { id: messageId, toolCallId, content, error } = message;
      const metadata = error ? { failed: true } : undefined;
      this.#send({ type: EventType.TOOL_CALL_RESULT, messageId, toolCallId, content, metadata }, position);
    }
  }

  progress(toolCallId: string, progress: Json): void {
    this.#send({ type: EventType.CUSTOM, name: 'tool-progress', value: { toolCallId, progress } });
  }

  async end(ending: Ending, session: Session | undefined): Promise<void> {
    const { threadId, runId } = this.#client;
    if (ending.outcome === 'failed' && ending.code === 'released') {
      // The run has not ended, so the client keeps its last id to reconnect with.
      this.#send({ type: EventType.RUN_ERROR, message: 'The server is stopping. Reconnect.', code: 'reconnect' });
      return;
    }
    await this.discard(session);
    const id = this.#messages && END + this.#position;
    if (ending.outcome === 'failed') {
      this.#send({ type: EventType.RUN_ERROR, message: failureText(ending.code), code: ending.code }, id);
      return;
    }
    const outcome: RunFinishedOutcome =
      ending.outcome === 'paused'
        ? { type: 'interrupt', interrupts: ending.questions.map((question) => interruptOf(question, this.#entries)) }
        : { type: ending.outcome === 'completed' ? 'success' : 'cancelled' };
    this.#send({ type: EventType.RUN_FINISHED, threadId, runId, outcome }, id);
  }

  get #replyId(): string {
    return this.#messages?.nextId ?? '';
  }

  get #position(): number {
    return this.#turn.position + this.#entries.length;
  }

  #add(entry: Entry) {
    const message = this.#messages?.of(entry, this.#position).at(-1);
    this.#entries.push(entry);
    return message;
  }

  #reply({ id: messageId, content, toolCalls = [], metadata }: AssistantMessage, position: string): void {
    // A client that has reconnected may have had all the text before.
    if (content && !this.#open) this.#send({ type: EventType.TEXT_MESSAGE_START, messageId, role: 'assistant' });
    const id = toolCalls.length > 0 ? WITHIN : position;
    if (content || this.#open) this.#send({ type: EventType.TEXT_MESSAGE_END, messageId, metadata }, id);
    this.#open = undefined;
    this.#hasDeltas = false;
    for (const [index, { id: toolCallId, function: call }] of toolCalls.entries()) {
      this.#send(
        { type: EventType.TOOL_CALL_START, toolCallId, toolCallName: call.name, parentMessageId: messageId },
        id,
      );
      this.#send({ type: EventType.TOOL_CALL_ARGS, toolCallId, delta: call.arguments });
      this.#send({ type: EventType.TOOL_CALL_END, toolCallId }, index === toolCalls.length - 1 ? position : undefined);
    }
  }

  /** Ends the message that is open, and starts one for another kind of delta. */
  #switchTo(type: Delta['type'] | undefined): void {
    if (this.#open === type) return;
    const [text, reasoning] = [{ messageId: this.#replyId }, { messageId: reasoningId(this.#replyId) }];
    if (this.#open === 'text-delta') this.#send({ type: EventType.TEXT_MESSAGE_END, ...text });
    if (this.#open === 'reasoning-delta') {
      this.#send({ type: EventType.REASONING_MESSAGE_END, ...reasoning });
      this.#send({ type: EventType.REASONING_END, ...reasoning });
    }
    if (type === 'text-delta') this.#send({ type: EventType.TEXT_MESSAGE_START, ...text, role: 'assistant' });
    if (type === 'reasoning-delta') {
      this.#send({ type: EventType.REASONING_START, ...reasoning });
      this.#send({ type: EventType.REASONING_MESSAGE_START, ...reasoning, role: 'reasoning' });
    }
    this.#open = type;
  }

  /** It replaces all of a client's messages, so it alone reads the whole log. */
  async #snapshot(session: Session): Promise<void> {
    await session.load();
    const turn = new TurnMessages(this.#turn, this.#client);
    const messages = messagesOf(session, this.#client, this.#turn.index).concat(turn.all(this.#entries));
    // The stock client keeps its own reasoning when a snapshot has none.
    if (this.#client.sendReasoning && !messages.some(({ role }) => role === 'reasoning'))
      messages.push({ id: reasoningId(this.#replyId), role: 'reasoning', content: '' });
    this.#send({ type: EventType.MESSAGES_SNAPSHOT, messages }, String(this.#position));
  }

  /** An event with no id leaves the client's last one in force. */
  #send(event: Event, id?: string): void {
    this.#frames += `${id ? `id: ${id}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
  }
}
