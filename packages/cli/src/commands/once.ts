import { type Agent, type AgentEvent, type Input, openSession } from '@x/agent-base';
import type { Grants } from '@x/guard';
import { withAdvice } from '../explain.js';
import { fileReader } from '../project/files.js';
import type { Project } from '../project/project.js';
import { CliEventPrinter } from '../terminal/printer.js';
import { Terminal } from '../terminal/terminal.js';
import { REPEAT_WARNING } from '../terminal/text.js';
import { type Paused, takeTurn } from '../turn.js';
import { EXIT, type Flags } from './flags.js';
import { print, printJson, warn } from './report.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Where a person is told and asked things. Unless stdout is theirs too, that is stderr. */
export interface Console {
  readonly terminal: Terminal;
  /** Whether the answer is streamed to `terminal`. */
  readonly streams: boolean;
  readonly asks: boolean;
  readonly flags: Flags;
}

export function openConsole(flags: Flags): Console {
  const streams = process.stdout.isTTY === true && !flags.json;
  const output = streams ? process.stdout : process.stderr;
  const asks = process.stdin.isTTY === true && output.isTTY === true && !flags.json;
  return { terminal: new Terminal(process.stdin, output), streams, asks, flags };
}

export interface Job {
  readonly project: Project;
  readonly agent: Agent;
  readonly session: string;
  /** None resumes. */
  readonly input?: Input;
  readonly grants?: Grants;
}

/** Runs to an answer, which it prints, or to a pause, which it gives. */
export async function runJob({ terminal, streams, asks, flags }: Console, job: Job): Promise<Paused | undefined> {
  const { project, agent, session, input, grants } = job;
  const before = terminal.screen.isTTY ? (await openSession(agent.store, session)).length : 0;
  const printer = new CliEventPrinter(terminal.screen, { text: streams });
  const onEvent = (event: AgentEvent): void =>
    flags.json ? printJson(event) : printer.print(withAdvice(event, 'agent-works mcp'));
  const cancel = new AbortController();
  const abort = (): void => cancel.abort();
  for (const name of SIGNALS) process.once(name, abort);
  try {
    const turn = {
      agent,
      session,
      terminal,
      asks,
      onEvent,
      grants,
      signal: cancel.signal,
      readFile: fileReader(project),
    };
    const result = await takeTurn(turn, input);
    terminal.close();
    if (result.status === 'paused') return result;
    // A pipe cannot take back a discarded attempt, so it gets the answer whole.
    if (!streams && !flags.json) print(result.text);
    if (terminal.screen.isTTY && !flags.json) {
      const { usageLine } = await import('../terminal/usage.js');
      terminal.say(await usageLine(await agent.store.read(session, before)), 'dim');
    }
    return undefined;
  } finally {
    for (const name of SIGNALS) process.off(name, abort);
    terminal.close();
  }
}

/** Runs a job, and at a pause prints the commands that answer it. */
export async function runOnce(console: Console, job: Job): Promise<number> {
  const paused = await runJob(console, job);
  if (!paused) return EXIT.done;
  const [{ viewApproval }, { wordsOf }] = await Promise.all([
    import('../terminal/approval.js'),
    import('../terminal/questions.js'),
  ]);
  const { model, baseUrl, allow = [], sandbox, json } = console.flags;
  const kept = [
    ...(model ? ['--model', model] : []),
    ...(baseUrl ? ['--base-url', baseUrl] : []),
    ...allow.flatMap((tool) => ['--allow', tool]),
    ...(sandbox ? ['--sandbox'] : []),
    ...(json ? ['--json'] : []),
  ];
  const command = (id: string, answer: string): string =>
    `  ${process.env.AGENT_WORKS_COMMAND ?? 'agent-works'} ${['answer', job.session, id, answer, ...kept].map(quote).join(' ')}`;
  for (const approval of paused.approvals) {
    const { text } = await viewApproval(approval, process.stderr, { readFile: fileReader(job.project), whole: true });
    process.stderr.write(text);
    if (approval.repeats) warn(REPEAT_WARNING);
    const missing = await job.grants?.missing(job.session, approval);
    if (missing?.length) warn(`allow-always would cover ${missing.map(({ label }) => label).join(' and ')}.`);
    warn('Paused. In this folder, answer with allow-once, allow-always or deny:');
    warn(command(approval.id, 'allow-once'));
  }
  for (const question of paused.questions) {
    const example = question.kind === 'elicitation' ? '{"action":"accept","content":{}}' : 'YOUR ANSWER';
    warn(`${wordsOf(question)}\nPaused. In this folder, answer with:\n${command(question.id, example)}`);
  }
  return EXIT.paused;
}

function quote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
