import { AgentError, type Attempt, abortable, messageTokens, type Reply } from '@x/agent-base';

/** OpenAI's Responses API refuses a lower limit. */
const LEAST_OUTPUT = 16;
/** For a model whose own limit is unknown: the most that it is taken to write, and a limit that it should accept. */
const LARGEST_OUTPUT = 131_072;
const SAFE_OUTPUT = 8192;

/** The children's usage in the root's run. */
export interface Account {
  spent(): number;
  /** Brings the newest replies into `spent`, to outlast a crash. */
  save(): Promise<void>;
}

/** Keeps all children within `childMaxTokens`: a request holds its input and its longest reply until it ends. */
export class Allowance {
  readonly #most: number;
  readonly #account: Account;
  #held = 0;
  /** Estimates, for servers that report no usage. */
  #unreported = 0;
  #line: Promise<unknown> = Promise.resolve();
  #onFreed = (): void => {};

  constructor(most: number, account: Account) {
    this.#most = most;
    this.#account = account;
  }

  async spend(attempt: Attempt, send: (attempt: Attempt) => Promise<Reply>): Promise<Reply> {
    const turn = this.#line.then(() => this.#hold(attempt));
    this.#line = turn.catch(() => {});
    const { held, maxOutputTokens } = await turn;
    try {
      const reply = await abortable(
        send(maxOutputTokens ? { ...attempt, request: { ...attempt.request, maxOutputTokens } } : attempt),
        attempt.signal,
      );
      if (reply.usage.input + reply.usage.output === 0)
        this.#unreported += attempt.tokens + messageTokens({ role: 'assistant', content: reply.content });
      await this.#account.save();
      return reply;
    } finally {
      this.#held -= held;
      this.#onFreed();
    }
  }

  /** Waits for what others hold, since most of it comes back. Refuses only when what is spent leaves no room. */
  async #hold({ tokens, request, model, signal }: Attempt): Promise<{ held: number; maxOutputTokens?: number }> {
    const known = request.maxOutputTokens ?? model.maxOutputTokens;
    for (;;) {
      const spent = this.#account.spent() + this.#unreported;
      const room = this.#most - spent - tokens;
      const free = room - this.#held;
      if (room < LEAST_OUTPUT) {
        const found = `The children have used ${spent} of their ${this.#most} tokens`;
        throw new AgentError('child_max_tokens', `${found}, and this request needs at least ${tokens + LEAST_OUTPUT}.`);
      }
      const longest = known ?? LARGEST_OUTPUT;
      const safe = Math.min(SAFE_OUTPUT, Math.max(LEAST_OUTPUT, ((model.contextWindow ?? Infinity) - tokens) / 2));
      const maxOutputTokens = longest <= free ? undefined : Math.floor(Math.min(room, known ?? safe));
      const output = maxOutputTokens ?? longest;
      if (output <= free) {
        this.#held += tokens + output;
        return { held: tokens + output, maxOutputTokens };
      }
      await abortable(new Promise<void>((resolve) => (this.#onFreed = resolve)), signal);
    }
  }
}
