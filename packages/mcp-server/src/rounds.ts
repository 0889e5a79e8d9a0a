import { createHash, randomUUID } from 'node:crypto';
import {
  type InputRequiredResult,
  inputRequired,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/server';
import type { Json, Question } from '@x/agent-base';
import { ANSWER_WITHIN_MS, type Answers, answerFrom, type RoundOutcome, requestFor } from './questions.js';
import type { Redactor } from './redact.js';

/** One request from the client: its first, or a retry that carries answers. */
export interface Round {
  /** What answers are bound to: the user, the method, the name and the arguments. */
  readonly subject: readonly unknown[];
  readonly state: unknown;
  readonly responses: Readonly<Record<string, unknown>> | undefined;
}

interface Waiting {
  readonly subject: string;
  readonly answers: Answers;
  readonly questions: readonly Question[];
  readonly expiresAt: number;
}

const MAX_WAITING = 10_000;

/**
 * Carries a request through its rounds of questions. The state stays here and the client gets a random handle:
 * signed state could be sent twice, and then one approval would run a tool twice.
 */
export class Rounds {
  readonly #waiting = new Map<string, Waiting>();
  readonly #redact: Redactor;

  constructor(redact: Redactor) {
    this.#redact = redact;
  }

  async run<Result>(
    round: Round,
    attempt: (answers: Answers) => Promise<RoundOutcome<Result>>,
  ): Promise<Result | InputRequiredResult> {
    const earlier = round.state === undefined ? undefined : this.#claim(round);
    const answers: Record<string, Json> = { ...earlier?.answers };
    let outcome: RoundOutcome<Result> = earlier ?? (await attempt(answers));
    if ('result' in outcome) return outcome.result;

    const open: Question[] = [];
    for (const question of outcome.questions) {
      const answer = await answerFrom(question, round.responses?.[wireKey(question)]);
      if (answer === undefined) open.push(question);
      else answers[question.key] = answer;
    }
    outcome = open.length > 0 ? { questions: open } : await attempt(answers);
    return 'result' in outcome ? outcome.result : this.#ask(round, answers, outcome.questions);
  }

  #ask({ subject }: Round, answers: Answers, questions: readonly Question[]): InputRequiredResult {
    const now = Date.now();
    for (const [handle, { expiresAt }] of this.#waiting) {
      if (expiresAt > now && this.#waiting.size < MAX_WAITING) break;
      this.#waiting.delete(handle);
    }
    const requestState = randomUUID();
    this.#waiting.set(requestState, { subject: hash(subject), answers, questions, expiresAt: now + ANSWER_WITHIN_MS });
    const requests = Object.fromEntries(questions.map((question) => [wireKey(question), requestFor(question)]));
    return inputRequired({ requestState, inputRequests: this.#redact.json(requests) });
  }

  #claim({ state, subject }: Round): Waiting {
    const waiting = this.#waiting.get(String(state));
    if (!waiting || waiting.expiresAt <= Date.now() || waiting.subject !== hash(subject)) {
      const message =
        'This requestState has expired, was used, or belongs to another request. Start the request again.';
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, message, { reason: 'invalid_request_state' });
    }
    this.#waiting.delete(String(state));
    return waiting;
  }
}

/** An approval goes by its random id, so that it cannot be given before it is asked for. */
function wireKey({ kind, id, key }: Question): string {
  return kind === 'approval' ? `approval-${id}` : key;
}

function hash(subject: readonly unknown[]): string {
  return createHash('sha256').update(JSON.stringify(subject)).digest('base64');
}
