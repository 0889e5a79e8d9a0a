import {
  type Agent,
  AgentError,
  type AgentEvent,
  type AgentOptions,
  createAgent,
  type Entry,
  type LlmProvider,
  type Middleware,
  memoryStore,
  messageOf,
  type RunResult,
  type SessionStore,
  textOf,
  type Usage,
} from '@x/agent-base';
import { deadline, listAll } from '@x/agent-base/kit';
import { type CaseInput, type EvalCase, ownField, turnsOf } from './case.js';
import type { Check, Observed } from './checks.js';
import { type CheckFailure, forReport } from './failure.js';
import { Journal, type PaidWork } from './journal.js';
import { Sandbox } from './sandbox.js';
import { Meter, type MeterOptions, type Wallet } from './spending.js';
import type { ToolNames } from './tool-names.js';
import { verifyFree, verifyPaid } from './verify.js';

/** One run of one case on one agent. */
export interface Trial {
  readonly agent: string;
  readonly case: string;
  /** From 1. */
  readonly trial: number;
  /** An `error` says nothing about the agent, as when the provider is down. `skipped` means that the spend cap stopped it. */
  readonly status: 'passed' | 'failed' | 'error' | 'skipped';
  readonly failures: readonly CheckFailure[];
  readonly error?: { readonly code: string; readonly message: string };
  /** What the agent used, without judges. `usd` is missing if a model has no known price. */
  readonly usage: Usage;
  readonly usd?: number;
  readonly ms: number;
  /** The id of its session, which was in no store of yours. */
  readonly session: string;
}

/** A log in a trial's store: its session's, a child's, or a record such as a long list of tools. */
export interface TrialLog {
  readonly id: string;
  readonly entries: readonly Entry[];
}

/** What all trials of an evaluation share. */
export interface Setting {
  readonly toolNames: ToolNames;
  readonly wallet: Wallet;
  readonly paidWork: PaidWork | undefined;
  readonly steady: MeterOptions['steady'];
  readonly judge: LlmProvider | undefined;
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
  readonly redact: (text: string) => string;
}

/** Which trial to run. */
export interface TrialPlan extends Pick<Trial, 'agent' | 'trial' | 'session'> {
  readonly options: AgentOptions;
  readonly evalCase: EvalCase;
}

/** Faults of the provider. A request that it refuses as bad or too large is the agent's own fault. */
const OUTAGES = ['auth', 'quota', 'rate_limit', 'unknown_model', 'server', 'connection', 'stream', 'model', 'timeout'];
/** Faults of the test's setup. */
const BROKEN = ['config', 'unexpected', 'tool_listing', 'checkpoint', 'cancelled'];
/** In case middleware asks for ever. */
const MAX_RESUMES = 100;

/** Runs one case on a copy of an agent that has a store of its own, and the sandbox as its innermost middleware. */
export class TrialRun {
  readonly #plan: TrialPlan;
  readonly #setting: Setting;
  readonly #metering: MeterOptions;
  readonly #meter: Meter;
  readonly #sandbox: Sandbox;
  readonly #store: SessionStore = memoryStore();
  /** The requests whose last attempt failed for no fault of the agent's. A parent may carry on without its child. */
  readonly #faults = new Map<string, AgentError>();
  readonly #inputs: string[] = [];
  #steps = 0;
  #ms = 0;

  constructor(plan: TrialPlan, setting: Setting) {
    const { wallet, steady, paidWork } = setting;
    const journal = new Journal(paidWork, [plan.agent, plan.evalCase.name, plan.trial]);
    this.#plan = plan;
    this.#setting = setting;
    this.#metering = { wallet, journal, steady };
    this.#meter = new Meter(this.#metering);
    this.#sandbox = new Sandbox(plan.evalCase, journal, setting.toolNames);
  }

  /** Never rejects. */
  async run(): Promise<Trial> {
    const { timeoutMs, signal, redact } = this.#setting;
    const reason = () => new AgentError('trial_timeout', `The trial took over ${timeoutMs} ms. Raise \`timeoutMs\`.`);
    const limit = deadline({ ms: timeoutMs, reason }, signal);
    let outcome: Pick<Trial, 'status' | 'failures' | 'error'>;
    try {
      const failures = (await this.#play(limit.signal)).map((failure) => forReport(failure, redact));
      outcome = { status: failures.length > 0 ? 'failed' : 'passed', failures };
    } catch (thrown) {
      const cause = limit.expired ? reason() : thrown;
      const code = cause instanceof AgentError ? cause.code : 'check';
      const error = { code, message: redact(messageOf(cause)) };
      outcome = { status: code === 'spend_cap' ? 'skipped' : 'error', failures: [], error };
    } finally {
      limit.clear();
    }
    const { agent, evalCase, trial, session } = this.#plan;
    const { usage, usd, unpriced } = this.#meter;
    return {
      agent,
      case: evalCase.name,
      trial,
      ...outcome,
      usage,
      usd: unpriced ? undefined : usd,
      ms: this.#ms,
      session,
    };
  }

  async logs(): Promise<TrialLog[]> {
    // Records are among them, such as a list of tools that the logs refer to.
    const ids = await listAll(this.#store);
    return Promise.all(ids.map(async (id) => ({ id, entries: await this.#store.read(id) })));
  }

  async #play(signal: AbortSignal): Promise<CheckFailure[]> {
    const { evalCase } = this.#plan;
    const agent = this.#createAgent();
    const turns = turnsOf(evalCase);
    const whole = this.#observer();
    const due: { checks: readonly Check[]; observed: Observed; turn?: number }[] = [];
    const failures: CheckFailure[] = [];
    let end: RunResult | AgentError | undefined;
    for (const [index, { input, checks = [] }] of turns.entries()) {
      const observe = this.#observer();
      end = await this.#turn(agent, input, signal);
      due.push({ checks, observed: observe(end), turn: index + 1 });
      const unfinished = unfinishedRun(end, index === turns.length - 1 ? [...checks, ...evalCase.checks] : checks);
      if (unfinished) {
        failures.push(unfinished);
        break;
      }
    }
    if (end) due.push({ checks: evalCase.checks, observed: whole(end) });

    failures.push(...this.#sandbox.failures);
    const add = (found: CheckFailure[], turn?: number) =>
      failures.push(...found.map((one) => (turn ? { ...one, turn } : one)));
    for (const { checks, observed, turn } of due) add(await verifyFree(checks, observed, this.#sandbox), turn);
    const judge = (own = this.#setting.judge) => new Meter(this.#metering).wrap(own as LlmProvider);
    const graders = { judge, journal: this.#metering.journal, signal };
    // A trial that has failed already is not worth a judge's fee.
    for (const { checks, observed, turn } of due)
      if (failures.length === 0) add(await verifyPaid(checks, observed, graders), turn);
    return failures;
  }

  #createAgent(): Agent {
    const { options } = this.#plan;
    const sandbox = this.#sandbox;
    const middleware: Middleware = {
      name: 'evals',
      wrapTool: (call, next) => sandbox.wrapTool(call, next),
      async wrapStep(step, next) {
        sandbox.learn(await step.availableTools());
        return next();
      },
      wrapRequest: async ({ model, purpose, tokens, path }, next) => {
        const key = `${path} ${purpose}`;
        try {
          const reply = await next({ model: this.#meter.wrap(model, { purpose, tokens, path }) });
          this.#faults.delete(key);
          return reply;
        } catch (error) {
          const isFault = error instanceof AgentError && [...OUTAGES, 'spend_cap', 'checkpoint'].includes(error.code);
          if (isFault) this.#faults.set(key, error);
          throw error;
        }
      },
    };
    const use = [...(options.use ?? []), middleware];
    return createAgent({ ...options, use, store: this.#store, approve: (approval) => sandbox.approve(approval) });
  }

  /** Gives how the agent ended a turn. Throws what is no fault of the agent's. */
  async #turn(agent: Agent, input: CaseInput, signal: AbortSignal): Promise<RunResult | AgentError> {
    const { session, evalCase } = this.#plan;
    const { journal } = this.#metering;
    const onEvent = (event: AgentEvent): void => {
      if (event.type === 'reply' && event.path === undefined) this.#steps++;
      this.#sandbox.onEvent(event);
    };
    const options = { session, signal, onEvent, context: evalCase.context, owner: evalCase.owner };
    this.#inputs.push(typeof input === 'string' ? input : textOf(input));
    const clock = () => performance.now() + journal.restoredMs;
    const began = clock();
    let end: RunResult | AgentError;
    try {
      end = await agent.run(input, options);
      for (let resumes = 0; end.status === 'paused' && resumes < MAX_RESUMES; resumes++) {
        const known = end.questions.filter(({ key }) => ownField(evalCase.answers, key) !== undefined);
        if (known.length === 0) break;
        for (const { id, key } of known)
          await agent.answer(session, id, evalCase.answers?.[key] ?? null, { context: evalCase.context });
        end = await agent.run(undefined, options);
      }
    } catch (thrown) {
      if (!(thrown instanceof AgentError)) throw thrown;
      end = thrown;
    }
    await agent.idle();
    this.#ms += clock() - began;
    for (const fault of this.#faults.values()) throw fault;
    if (end instanceof AgentError && (signal.aborted || BROKEN.includes(end.code))) throw end;
    return end;
  }

  /** Gives a function that tells what has happened since this call. */
  #observer(): (end: RunResult | AgentError) => Observed {
    const { calls, approvals } = this.#sandbox;
    const meter = this.#meter;
    const { usage, usd, unpriced } = meter;
    const from = { inputs: this.#inputs.length, calls: calls.length, approvals: approvals.length, steps: this.#steps };
    return (end) => {
      const [error, result] = end instanceof AgentError ? [end] : [undefined, end];
      const used = Object.entries(meter.usage).map(([name, count]) => [
        name,
        count - (usage[name as keyof Usage] ?? 0),
      ]);
      return {
        inputs: this.#inputs.slice(from.inputs),
        text: result?.text ?? '',
        output: result?.output,
        error,
        calls: calls.slice(from.calls),
        approvals: approvals.slice(from.approvals),
        steps: this.#steps - from.steps,
        usage: Object.fromEntries(used),
        usd: meter.unpriced > unpriced ? undefined : meter.usd - usd,
      };
    };
  }
}

/** A run must complete, unless a check expects its error, or the script left an approval waiting. */
function unfinishedRun(end: RunResult | AgentError, checks: readonly Check[]): CheckFailure | undefined {
  const about = { check: 'run', expected: 'an answer' };
  if (end instanceof AgentError) {
    const isExpected = checks.some((check) => typeof check !== 'function' && check.check === 'failedWith');
    return isExpected ? undefined : { ...about, message: end.message, actual: `the error ${end.code}` };
  }
  const [question] = end.status === 'paused' ? end.questions : [];
  const message = 'The run waits for a question. Answer it in `answers`, under its key.';
  return question && { ...about, message, actual: `the question ${JSON.stringify(question.key)}` };
}
