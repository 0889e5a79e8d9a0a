import { AgentError, isRecord, type Json, type Part, type Session } from '@x/agent-base';
import { checkInteger, checkOptions } from '@x/agent-base/kit';
import type { Runner } from '@x/runner';
import { checkAnswer } from './answers.js';
import { EventStream } from './event-stream.js';
import { follow, type Renderer } from './follow.js';
import { codeOf, failureText, isRefusal, refusal } from './http.js';
import type { Access, HandlerOptions } from './options.js';
import { findTurn, openOutlined, type Turn } from './turns.js';

/** A session that a request may use. */
export interface Chat {
  /** The client's name for it. */
  readonly id: string;
  readonly access: Access;
  readonly session: Session;
}

/** What a response streams: a turn, or the id of a message whose turn has yet to begin. */
export interface StreamOptions {
  readonly target: Turn | string;
  /** Where in a turn to begin, as the runner's `subscribe` takes it. Default: after the turn's input. */
  readonly after?: string | number;
  readonly renderer: Renderer;
  readonly headers?: Record<string, string>;
}

const OPTIONS = ['authorize', 'maxBodyBytes', 'maxStreams', 'sendReasoning', 'onError', 'waitUntil'];
/** With no separator in it, an id cannot reach into another part of a session's id. */
export const CHAT_ID = /^[\w-]{1,200}$/;
const NO_ACCESS = 'You have no access to this conversation.';
const CANCEL_PATIENCE_MS = 10_000;
const STREAM_HEADERS = {
  'content-type': 'text/event-stream',
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
};

/** What a handler does whatever its protocol: it checks access, asks a runner for work, and streams turns. */
export class Chats {
  readonly runner: Runner;
  readonly maxBodyBytes: number;
  readonly sendReasoning: boolean;
  readonly #options: HandlerOptions;
  #freeStreams: number;

  /** `what` names the handler in errors. */
  constructor(what: string, runner: Runner, options: HandlerOptions) {
    if (typeof runner?.subscribe !== 'function')
      throw new AgentError('config', `${what} needs a runner, such as createRunner(agent).`);
    if (typeof options?.authorize !== 'function')
      throw new AgentError('config', `${what} needs \`authorize\`, which decides whose session a request is for.`);
    checkOptions(what, options, OPTIONS);
    const { maxBodyBytes = 32 * 2 ** 20, maxStreams = 10_000, sendReasoning = false } = options;
    checkInteger({ maxBodyBytes, maxStreams }, 1, Infinity);
    this.runner = runner;
    this.maxBodyBytes = maxBodyBytes;
    this.sendReasoning = sendReasoning;
    this.#options = options;
    this.#freeStreams = maxStreams;
  }

  /** The status and the message for a request that failed. Only a refusal's own words reach the client. */
  failure(thrown: unknown): { status: number; message: string } {
    if (isRefusal(thrown)) return { status: thrown.status ?? 400, message: thrown.message };
    if (codeOf(thrown) === 'wrong_owner') return { status: 403, message: NO_ACCESS };
    if (codeOf(thrown) === 'session_busy')
      return { status: 409, message: 'The conversation is busy. Try again later.' };
    if (codeOf(thrown) === 'session_exists') return { status: 409, message: 'A conversation with that id exists.' };
    return { status: 500, message: failureText(this.#report(thrown)) };
  }

  async authorize(request: Request, id: string): Promise<Access> {
    const access = await this.#options.authorize(request, id);
    if (!access) throw refusal(403, NO_ACCESS);
    // A run with no session would be nobody's.
    if (typeof access.session !== 'string') throw new AgentError('config', '`authorize` must give { session }.');
    return access;
  }

  /** The session that a client's id stands for, if the request may use it. */
  async open(request: Request, id: string): Promise<Chat> {
    if (!CHAT_ID.test(id)) throw refusal(400, 'A chat id must be 1 to 200 letters, digits, _ and -.');
    return this.#reopen({ id, access: await this.authorize(request, id) });
  }

  /** The session with all its entries, for its history. */
  async whole(chat: Chat): Promise<Session> {
    await chat.session.load();
    return checked(chat).session;
  }

  /** Records a message, once for its id. Its run begins after any that is under way. */
  async send({ access, session }: Chat, key: string, content: readonly Part[]): Promise<void> {
    if (content.every((part) => part.type === 'text' && part.text.trim() === ''))
      throw refusal(400, 'The message is empty.');
    if (!key.isWellFormed()) throw refusal(400, "A message's id must be well-formed text.");
    this.#checkRoom();
    await this.runner.start(content, { session: session.id, key, owner: access.owner, context: access.context });
    this.#keepAlive(session.id, key);
  }

  /** Checks every answer before it records any. Gives false if one came too late, so that another holds. */
  async answer({ access, session }: Chat, given: ReadonlyMap<string, Json>): Promise<boolean> {
    const answers = new Map<string, Json>();
    for (const [id, answer] of given) answers.set(id, await checkAnswer(access, session, id, answer));
    let holds = true;
    // Only the agent can check edited arguments, so edits go first: one that is refused then leaves the rest unanswered.
    const edits = (answer: Json): number => Number(isRecord(answer) && answer.args !== undefined);
    for (const [id, answer] of [...answers].sort(([, a], [, b]) => edits(b) - edits(a))) {
      await this.runner.answer(session.id, id, answer, { context: access.context }).catch((error: AgentError) => {
        if (error.code === 'invalid_input') throw refusal(400, error.message);
        if (error.code !== 'already_answered' && error.code !== 'unknown_question') throw error;
        holds = false;
      });
    }
    if (answers.size > 0) this.#keepAlive(session.id, undefined);
    return holds;
  }

  /** Has the runner look at work that is due, such as a dead process's. With `retry`, a run that failed is tried again. */
  async resume(opened: Chat, retry: boolean): Promise<Chat> {
    const chat = await this.#reopen(opened);
    const { access, session } = chat;
    const isDue = (session.dueAt ?? Infinity) <= Date.now();
    if (!isDue && !(retry && mayRetry(session))) return chat;
    // With a key, it revives nothing.
    const key = isDue ? (session.findRun()?.key ?? session.queuedRuns[0]?.key) : undefined;
    await this.runner.start(undefined, { session: session.id, key, owner: access.owner, context: access.context });
    this.#keepAlive(session.id, undefined);
    return isDue ? chat : this.#reopen(chat);
  }

  /** Cancels a session's run, and waits for the log to say so, since clients read the history next. */
  async cancel({ session: { id } }: Chat): Promise<void> {
    await this.runner.cancel(id);
    await this.runner.join(id, { signal: AbortSignal.timeout(CANCEL_PATIENCE_MS) }).catch(() => {});
  }

  /** Streams a turn from the log, and then as it goes on. Leaving the stream does not touch the run. */
  stream(chat: Chat, { target: given, after: place, renderer, headers }: StreamOptions): Response {
    const { session } = checked(chat);
    this.#checkRoom();
    const target = typeof given === 'string' ? (findTurn(session, given) ?? given) : given;
    // A run that has not begun has the position of the entry that queued or dropped it.
    const first =
      typeof target === 'string' ? (session.findRun(target)?.position ?? session.length) : target.position + 1;
    const after = place ?? first;
    const events = this.runner.subscribe(session.id, { after, entries: true });
    this.#freeStreams--;
    const stream = new EventStream(() => {
      this.#freeStreams++;
      events.return?.();
    });
    const from = Number.parseInt(String(after), 10);
    follow({ store: this.runner.store, session, target, events, from, renderer, report: this.#report }, stream);
    return new Response(stream.body, { headers: { ...STREAM_HEADERS, ...headers } });
  }

  async #reopen({ id, access }: Omit<Chat, 'session'>): Promise<Chat> {
    return checked({ id, access, session: await openOutlined(this.runner.store, access.session) });
  }

  #checkRoom(): void {
    if (this.#freeStreams <= 0) throw refusal(503, 'The server has too many open streams. Try again shortly.');
  }

  #keepAlive(session: string, key: string | undefined): void {
    const ignore = (): void => {};
    this.#options.waitUntil?.(this.runner.join(session, { key }).then(ignore, ignore));
  }

  /** Gives the code, which is all that a client is told. */
  readonly #report = (thrown: unknown): string => {
    try {
      (this.#options.onError ?? console.error)(thrown);
    } catch (failure) {
      // A listener that throws must not leave a stream open, or end the process.
      console.error(failure);
    }
    return codeOf(thrown);
  };
}

/** Checked again after every wait: a session that was empty may have become another user's meanwhile. */
function checked(chat: Chat): Chat {
  const { id, access, session } = chat;
  const { owner = session.owner } = access;
  // Where the client names the session itself, only its owner protects it, so one with none is closed.
  const isFree = session.owner === undefined && (session.length === 0 || access.session !== id);
  if (session.parent !== undefined || !(isFree || owner === session.owner)) throw refusal(403, NO_ACCESS);
  return chat;
}

/** Resuming clears a stop by middleware, and would give the model or a tool what a guardrail has just refused. */
function mayRetry(session: Session): boolean {
  const { status, run } = session;
  if (status !== 'failed' && status !== 'cancelled' && status !== 'out-of-steps') return false;
  return !session.slice(run.position).some((entry) => entry.type === 'halt' && entry.code !== 'cancelled');
}
