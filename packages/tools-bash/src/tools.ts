import {
  AgentError,
  checkRange,
  defineTool,
  type Tool,
  type ToolContext,
  type ToolResult,
  toolResult,
} from '@x/agent-base';
import { z } from 'zod';
import { jobResult, jobTools } from './job-tools.js';
import type { BackgroundJobs } from './jobs.js';
import { throttled } from './progress.js';
import type { CommandResult } from './run.js';
import { createShell, DEFAULT_TIMEOUT_MS, type Shell, type ShellOptions } from './shell.js';

/** Options of `bashTools`. */
export interface BashToolsOptions extends ShellOptions {
  /** Whether a command asks first. Default true. */
  readonly needsApproval?: boolean | ((command: string) => boolean | Promise<boolean>);
  /** Lets a call set its own timeout, up to this. */
  readonly maxTimeoutMs?: number;
  /** Sends output as it comes, in `tool-progress` events of the form `{ output }`. Default false. */
  readonly streamOutput?: boolean;
  /** Lets a call start a job that outlasts it, and adds `read_job` and `stop_job`. Give `backgroundJobs()`. */
  readonly jobs?: BackgroundJobs;
}

interface Arguments {
  readonly command: string;
  readonly timeout_seconds?: number;
  readonly background?: boolean;
}

/** Long enough to see a job that fails at once. */
const JOB_START_MS = 1000;
const NOT_UTF8 = '[\ufffd stands for bytes that are not UTF-8. To read them, pipe the output through iconv or xxd.]';
/** An `&` that starts a job, and not that of `&&`, `&>`, `2>&1` or `|&`. */
const STARTS_JOB = /(?<![&<>|])&(?![&>])/;

/** The `execute_command` tool, and with `jobs` those that read and stop a job. */
export function bashTools(options: BashToolsOptions = {}): Tool[] {
  const shell = createShell(options);
  const { needsApproval = true, maxTimeoutMs, streamOutput, jobs } = options;
  checkRange({ maxTimeoutMs }, 1000);
  // Nobody is asked about a command that would be refused anyway.
  const asks = async ({ command }: { command: string }): Promise<boolean> =>
    !(await shell.refusal(command)) && (typeof needsApproval === 'function' ? needsApproval(command) : true);

  async function run({ command, timeout_seconds: seconds }: Arguments, call: ToolContext): Promise<ToolResult> {
    const live = streamOutput ? throttled((output) => call.progress({ output })) : undefined;
    const timeoutMs = seconds && seconds * 1000;
    const result = await shell
      .run(command, { signal: call.signal, keepOutput: true, timeoutMs, onOutput: live?.add })
      .finally(live?.flush);
    const lines = [
      report(result),
      `${result.stdout}${result.stderr}`.includes('\ufffd') && NOT_UTF8,
      jobsNote(command, result, options),
      environmentNote(command, result, shell, options),
    ];
    const status = result.timedOut || result.cancelled ? 'unknown' : 'ok';
    return toolResult(lines.filter(Boolean).join('\n'), { status, value: result });
  }

  async function start(all: BackgroundJobs, { command }: Arguments, call: ToolContext): Promise<ToolResult> {
    const why = await shell.refusal(command);
    if (why) return toolResult(`The command did not run. ${why}`, { status: 'denied' });
    const job = all.start(shell, command, call.session.owner);
    return jobResult('execute_command', job, await job.read({ waitMs: JOB_START_MS, signal: call.signal }));
  }

  const ran = z.object({ stdout: z.string(), stderr: z.string(), exitCode: z.int(), truncated: z.boolean() });
  return [
    defineTool({
      name: 'execute_command',
      description: describe(options),
      input: inputOf(options),
      returns: jobs ? ran.or(z.object({ id: z.string(), output: z.string() })) : ran,
      annotations: { destructive: true, openWorld: true, runsCommands: true },
      needsApproval: needsApproval && asks,
      approvalScope: ({ command }) => command,
      // The shell's own timeout keeps the output so far.
      timeoutMs: Infinity,
      async execute(args, call) {
        try {
          return await (jobs && args.background ? start(jobs, args, call) : run(args, call));
        } catch (error) {
          if (!(error instanceof AgentError && error.code === 'command_refused')) throw error;
          return toolResult(error.message, { status: 'denied' });
        }
      },
    }),
    ...(jobs ? jobTools(jobs) : []),
  ];
}

function inputOf({ maxTimeoutMs, jobs }: BashToolsOptions): z.ZodType<Arguments> {
  const seconds = z
    .int()
    .min(1)
    .max(Math.min(Math.floor((maxTimeoutMs ?? 0) / 1000), Number.MAX_SAFE_INTEGER));
  const background = z.boolean().describe('Keep it running, as a server must, and get an id for read_job. Use no &.');
  return z.strictObject({
    command: z.string().min(1).describe('One or more lines of bash.'),
    ...(maxTimeoutMs && { timeout_seconds: seconds.optional().describe('For a command that needs longer.') }),
    ...(jobs && { background: background.optional() }),
  }) as z.ZodType<Arguments>;
}

function describe(options: BashToolsOptions): string {
  const { allow, deny, sandbox, inheritEnv, jobs, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const offline = sandbox === true || (sandbox && !sandbox.network);
  const sentences = [
    'Run a bash command and get its output and exit code.',
    'Each call is a new shell in the working directory, with no input: cd and variables do not carry over.',
    `${jobs ? 'Jobs begun with &' : 'Background jobs'} end with the call, and long output loses its middle.`,
    inheritEnv ? "It gets the user's environment less its secrets." : 'It gets only a minimal environment.',
    timeoutMs < Infinity && `It is killed after ${timeoutMs / 1000} s.`,
    allow && `Only these commands may run: ${allow.join(', ')}.`,
    deny?.length && `These commands may not run: ${deny.join(', ')}.`,
    sandbox && `It runs in a sandbox where most paths are read-only${offline ? ' and there is no network' : ''}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

/** Plain text, since JSON would escape every quote and line end. */
function report({ stdout, stderr, exitCode, durationMs, timedOut, cancelled }: CommandResult): string {
  const ending =
    timedOut || cancelled
      ? `${cancelled ? 'was cancelled' : 'timed out'} and was killed after ${durationMs} ms. It may have had some of its effect: check before you try again`
      : `${exitCode === null ? 'killed' : `exit code ${exitCode}`} after ${durationMs} ms`;
  const streams = [stdout && `[stdout]\n${stdout}`, stderr && `[stderr]\n${stderr}`].filter(Boolean);
  return `execute_command: ${ending}.\n${streams.join('\n') || '(no output)'}`;
}

/** The processes of a sandbox end with it, unseen from outside, so there the command's text has to tell. */
function jobsNote(
  command: string,
  { killedJobs }: CommandResult,
  { sandbox, jobs }: BashToolsOptions,
): string | undefined {
  if (!killedJobs && !(sandbox && STARTS_JOB.test(command))) return undefined;
  const what = killedJobs
    ? 'Its background jobs were still running, and were'
    : 'Any background job that still ran was';
  const advice = jobs
    ? 'To keep a server running, leave out the & and set background.'
    : 'Start a server and use it in one command, or ask the user to start it.';
  return `[${what} killed when the call ended. ${advice}]`;
}

/** A program that misses a variable may act on another account and succeed, so success too gets the note. */
function environmentNote(
  command: string,
  { stderr }: CommandResult,
  { withheld }: Shell,
  { inheritEnv }: BashToolsOptions,
): string | undefined {
  if (inheritEnv) return withheld.length > 0 ? `[Withheld from its environment: ${withheld.join(', ')}.]` : undefined;
  // A minimal environment lacks dozens, so only those that the command or its errors mention are named.
  const mentioned = new Set(`${command} ${stderr}`.match(/\w{2,}/g));
  const missed = withheld.filter((name) => mentioned.has(name));
  return missed.length > 0 ? `[Its environment is minimal, and lacks ${missed.join(', ')}.]` : undefined;
}
