import {
  type Agent,
  AgentError,
  type AgentEvent,
  type Approval,
  type Input,
  openSession,
  type RunResult,
} from '@x/agent-base';
import type { Grants } from '@x/guard';
import type { FileReader } from './terminal/approval.js';
import type { Verdict } from './terminal/questions.js';
import type { Terminal } from './terminal/terminal.js';

export type Paused = Extract<RunResult, { status: 'paused' }>;

export interface TurnOptions {
  readonly agent: Agent;
  readonly session: string;
  readonly signal: AbortSignal;
  readonly terminal: Terminal;
  /** Whether somebody is there to answer. */
  readonly asks: boolean;
  readonly onEvent: (event: AgentEvent) => void;
  readonly readFile?: FileReader;
  /** With these, "always" gives grants, in place of the kernel's `allow-always`. */
  readonly grants?: Grants;
}

/** Runs one input, or with none resumes, asking the person at each pause. It stays paused if nobody answers. */
export async function takeTurn(turn: TurnOptions, input: Input | undefined): Promise<RunResult> {
  const { agent, session, signal, terminal } = turn;
  const spin = spinner(terminal);
  const onEvent = (event: AgentEvent): void => {
    turn.onEvent(event);
    spin(event);
  };
  if (await isBusy(turn))
    terminal.say(`Another process is running ${session}. Waiting for it; Ctrl-C gives up.`, 'yellow');
  try {
    for (let next = input; ; next = undefined) {
      terminal.screen.status('Thinking');
      const result = await agent.run(next, { session, signal, onEvent });
      terminal.screen.status();
      if (result.status === 'completed' || !turn.asks || !(await answerAll(turn, result))) return result;
    }
  } finally {
    terminal.screen.status();
  }
}

/** Whether another driver has the session. */
async function isBusy({ agent, session }: TurnOptions): Promise<boolean> {
  try {
    await (await agent.open({ session, wait: false })).close();
    return false;
  } catch (error) {
    // The run itself reports any other failure.
    return error instanceof AgentError && error.code === 'session_busy';
  }
}

async function answerAll(turn: TurnOptions, { approvals, questions }: Paused): Promise<boolean> {
  const { agent, session, terminal } = turn;
  const { askQuestion } = await import('./terminal/questions.js');
  let isRedirected = false;
  for (const approval of approvals) {
    const answer: Verdict | undefined = isRedirected ? { decision: 'deny' } : await decide(turn, approval);
    if (!answer) return false;
    await agent.answer(session, approval.id, answer.decision);
    if (answer.instead) await agent.steer(session, answer.instead);
    isRedirected ||= answer.instead !== undefined;
  }
  for (const question of questions) {
    const answer = await askQuestion(terminal, question, turn.signal);
    if (answer === undefined) return false;
    await agent.answer(session, question.id, answer);
  }
  return true;
}

async function decide(turn: TurnOptions, approval: Approval): Promise<Verdict | undefined> {
  const { agent, session, terminal, grants } = turn;
  const { tool, scope, repeats } = approval;
  const { askApproval, scopeInWords } = await import('./terminal/questions.js');
  if (!repeats && (await openSession(agent.store, session)).allows(tool, scope)) return { decision: 'allow-once' };
  if (!grants)
    return askApproval(terminal, approval, { ...turn, covers: repeats ? undefined : scopeInWords(approval) });

  const missing = await grants.missing(session, approval);
  // An answer to an earlier call of the same reply may have covered this one.
  if (missing?.length === 0) return { decision: 'allow-once' };
  const covers = missing?.map(({ label }) => label).join(' and ');
  const verdict = await askApproval(terminal, approval, { ...turn, covers, canKeep: true });
  if (verdict?.decision !== 'allow-always') return verdict;
  for (const grant of missing ?? []) await grants.add(verdict.keeps ? grant : { ...grant, session });
  return { decision: 'allow-once' };
}

/** Keeps the spinner saying what the run waits for. Children's tools show as lines of their own. */
function spinner({ screen }: Terminal): (event: AgentEvent) => void {
  const running = new Map<string, string>();
  return (event) => {
    if (event.path) return;
    if (event.type === 'tool-started') running.set(event.id, event.name);
    else if (event.type === 'tool-finished') running.delete(event.id);
    else if (event.type === 'run-finished') return running.clear();
    else if (event.type === 'text-delta') return screen.status('Writing');
    else if (event.type === 'attempt-discarded') return screen.status(`Trying again. ${event.reason}`);
    else return;
    screen.status(running.size > 0 ? `Running ${[...new Set(running.values())].join(', ')}` : 'Thinking');
  };
}
