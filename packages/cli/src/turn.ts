import { type Agent, AgentError, type AgentEvent, type Decision, type RunResult } from '@x/agent-base';
import type { FileReader } from './terminal/approval.js';
import type { Verdict } from './terminal/questions.js';
import type { Terminal } from './terminal/terminal.js';

export type Paused = Extract<RunResult, { status: 'paused' }>;

export interface Turn {
  readonly agent: Agent;
  readonly session: string;
  readonly signal: AbortSignal;
  readonly terminal: Terminal;
  /** Whether somebody is there to answer. */
  readonly asks: boolean;
  readonly onEvent: (event: AgentEvent) => void;
  readonly readFile?: FileReader;
}

/** Runs one input, or with none resumes, asking the person at each pause. It stays paused if nobody answers. */
export async function takeTurn(turn: Turn, input: string | undefined): Promise<RunResult> {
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
async function isBusy({ agent, session }: Turn): Promise<boolean> {
  try {
    await (await agent.open({ session, wait: false })).close();
    return false;
  } catch (error) {
    // The run itself reports any other failure.
    return error instanceof AgentError && error.code === 'session_busy';
  }
}

async function answerAll(turn: Turn, { approvals, questions }: Paused): Promise<boolean> {
  const { agent, session, terminal } = turn;
  const { askApproval, askQuestion } = await import('./terminal/questions.js');
  let isRedirected = false;
  for (const approval of approvals) {
    const isGranted = !approval.repeats && (await agent.session(session)).allows(approval.tool, approval.scope);
    const settled: Decision | false = isRedirected ? 'deny' : isGranted && 'allow-once';
    const answer: Verdict | undefined = settled ? { decision: settled } : await askApproval(terminal, approval, turn);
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
