import {
  AgentError,
  type AgentOptions,
  type Approval,
  callsOf,
  createAgent,
  drive,
  type Entry,
  type Input,
  type Json,
  type Middleware,
  type Question,
  type RunOptions,
  type Session,
  type Usage,
} from '@x/agent-base';

/** How a turn ended for good. `denied` names the tools that were called and refused. */
export type TurnResult =
  | { readonly status: 'ok'; readonly text: string; readonly denied: readonly string[]; readonly usage: Usage }
  | { readonly status: 'failed'; readonly error: { readonly code: string; readonly message: string } };

/** What a paused agent waits for. */
export interface Pause {
  readonly status: 'paused';
  readonly approvals: readonly Approval[];
  readonly questions: readonly Question[];
}

/** One input to an agent that works for another, and the run that answers it. */
export interface Turn extends RunOptions {
  readonly session: string;
  /** Rises with each turn of the session. */
  readonly id: number;
  readonly input: Input;
  /** The answer to a pending approval or question, if one is known. */
  answerTo(question: Approval | Question): Json | undefined;
  /** Whether a failure now comes from outside, and so leaves the turn to be resumed. */
  isHalted(error: AgentError): boolean;
}

type Begun = { readonly id: number; readonly at: number };

const BEGUN = 'multi-agent.turn';
const resultKey = (id: number): string => `multi-agent.result:${id}`;

export function failure({ code, message }: { code: string; message: string }): TurnResult {
  return { status: 'failed', error: { code, message } };
}

export function storedResult(session: Session, id: number): TurnResult | undefined {
  return session.notes.get(resultKey(id)) as TurnResult | undefined;
}

/** A turn's result, if it is among these entries. */
export function resultAmong(entries: readonly Entry[], id: number): TurnResult | undefined {
  const key = resultKey(id);
  const found = entries.findLast((entry) => entry.type === 'note' && entry.key === key);
  return found?.type === 'note' ? (found.value as TurnResult) : undefined;
}

export function storedPause(session: Session, id: number): Pause | undefined {
  const { status, approvals, questions } = session;
  const waits = status === 'paused' && begunIn(session)?.id === id && approvals.length + questions.length > 0;
  return waits ? { status, approvals, questions } : undefined;
}

/**
 * Takes a turn as far as it can go. The agent's own log says, under its lease, whether the turn has begun or ended,
 * so any process can call this any number of times: the input is given once, and the result is always the same.
 * Gives nothing if the turn was halted. `replayed` marks a result that an earlier call reached.
 */
export async function runTurn(
  options: AgentOptions,
  turn: Turn,
): Promise<{ readonly outcome?: TurnResult | Pause; readonly replayed?: boolean }> {
  const { session, id, parent, signal, context } = turn;
  let ended: TurnResult | undefined;
  const bookkeeping: Middleware = {
    wrapInput(input, next) {
      if (begunIn(input.session)?.id !== id) input.note(BEGUN, { id, at: input.session.entries.length });
      return next();
    },
    onEnd({ session: own, note }, { result, error }) {
      if (result?.status === 'completed')
        ended = { status: 'ok', text: result.text, denied: deniedIn(own), usage: result.usage };
      else if (error && !turn.isHalted(error)) ended = failure(error);
      if (ended) note(resultKey(id), ended as unknown as Json);
    },
  };
  try {
    const agent = createAgent({ ...options, use: [bookkeeping, ...(options.use ?? [])] });
    const handle = await agent.open({ session, parent, signal, context });
    try {
      const found = handle.scope.session;
      const stored = storedResult(found, id);
      if (stored) return { outcome: stored, replayed: true };
      const begun = begunIn(found)?.id ?? 0;
      if (begun > id) throw new AgentError('cancelled', 'A later task took the place of this one.');
      for (const question of begun === id ? [...found.approvals, ...found.questions] : []) {
        const answer = turn.answerTo(question);
        if (answer !== undefined) await agent.answer(session, question.id, answer, { parent }).catch(unlessSettled);
      }
      await handle.begin(begun === id ? undefined : turn.input);
      const result = await drive(handle);
      if (result.status === 'completed') return { outcome: ended };
      return { outcome: { status: 'paused', approvals: result.approvals, questions: result.questions } };
    } finally {
      await handle.close();
    }
  } catch (error) {
    if (!(error instanceof AgentError)) throw error;
    return { outcome: ended ?? (turn.isHalted(error) ? undefined : failure(error)) };
  }
}

function begunIn(session: Session): Begun | undefined {
  return session.notes.get(BEGUN) as Begun | undefined;
}

/** A question that expired, or that someone answered directly, needs nothing more. */
function unlessSettled(error: AgentError): void {
  if (error.code !== 'already_answered' && error.code !== 'unknown_question') throw error;
}

/** The tools that policy or a person refused in this turn, and those that were called without being offered. */
function deniedIn(session: Session): string[] {
  const names = new Map<string, string>();
  const denied = new Set<string>();
  const offered = session.entries.findLast((entry) => entry.type === 'setup')?.tools ?? [];
  for (const entry of session.entries.slice(begunIn(session)?.at)) {
    if (entry.type === 'reply') for (const call of callsOf(entry.content)) names.set(call.id, call.name);
    const name = entry.type === 'tool-result' ? names.get(entry.callId) : undefined;
    if (entry.type !== 'tool-result' || name === undefined) continue;
    if (entry.status === 'denied' || (entry.status === 'invalid' && !offered.includes(name))) denied.add(name);
  }
  return [...denied];
}
