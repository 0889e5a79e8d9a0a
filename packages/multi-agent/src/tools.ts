import { defineTool, isRecord, type Scope, type Tool, type ToolContext } from '@x/agent-base';
import { z } from 'zod';
import type { Config } from './config.js';
import { parentOnly } from './policy.js';
import type { Team } from './team.js';
import type { WaitResult } from './waiters.js';

/** What models trained on other agent products call these arguments. */
const ALIASES = { task_name: 'name', message: 'task', agent_type: 'preset' };

/** Models fill optional arguments with null or an empty string. */
function lenient<Shape extends z.ZodRawShape>(shape: Shape, aliases: Record<string, string> = {}) {
  return z.preprocess((args) => {
    if (!isRecord(args)) return args;
    const given = Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null && value !== ''));
    for (const [alias, name] of Object.entries(aliases)) given[name] ??= given[alias];
    return given;
  }, z.object(shape));
}

/** The five tools by which a model leads a team. Nothing in their arguments bears on permissions. */
export function orchestrationTools(config: Config, teamOf: (scope: Scope) => Team): Tool[] {
  const agentPath = z.string().describe("The agent's path or name.");
  const presets = [...config.presets].map(([name, { description }]) => `${name} (${description})`).join('; ');
  // Delegating changes nothing by itself, unless the deployment lets children do what their parent cannot.
  const widens =
    config.childTools.length > 0 || config.childUse.some((one) => one.tools) || config.childPermissionMode === 'full';
  const delegating = { readOnly: !widens || config.childReadOnly, idempotent: true, internal: true };

  const spawn = defineTool({
    name: 'spawn_agent',
    description:
      'Start an agent that works on a task in the background, with a context of its own. Give it a preset, a system prompt or both. ' +
      'Spawn several to work in parallel, collect each result with wait_agent before you answer, and close those that you no longer need.',
    input: lenient(
      {
        name: z.string().describe('A short name of letters, digits, _ and -, that no live agent has.'),
        preset: z.string().optional().describe(`One of: ${presets}.`),
        system_prompt: z.string().optional().describe('Who the agent is and how it works.'),
        task: z.string().optional().describe('Its first task, with all that it needs to know.'),
        fork_history: z
          .preprocess(
            (turns) => (typeof turns === 'number' ? String(turns) : turns),
            z.string().regex(/^(none|all|\d{1,9})$/),
          )
          .optional()
          .describe('How much of this conversation it sees: "none", "all", or a number of the latest user turns.'),
      },
      ALIASES,
    ),
    annotations: delegating,
    async execute({ name, preset, system_prompt: systemPrompt, task, fork_history: fork }, call) {
      const forkHistory = fork === undefined || fork === 'none' || fork === 'all' ? fork : Number(fork);
      const { path, spec } = await teamOf(call).spawn(
        { name, preset, systemPrompt, task, forkHistory },
        call.idempotencyKey,
      );
      return { agent_path: path, task: task === undefined ? undefined : 1, tools: spec.tools };
    },
  });

  const send = defineTool({
    name: 'send_message',
    description:
      'Give an agent a new task, or leave it a message that it reads with its next task. It remembers its earlier tasks.',
    input: lenient({
      agent_path: agentPath,
      message: z.string(),
      trigger: z.boolean().optional().describe('True makes this a task, which starts when the agent is free.'),
    }),
    annotations: delegating,
    async execute({ agent_path, message, trigger = false }, call) {
      const child = await teamOf(call).find(agent_path);
      const task = await child.post({ text: message, isTask: trigger, key: call.idempotencyKey });
      return {
        agent_path: child.path,
        ...(trigger ? { task } : { note: 'It reads this with its next task. Set trigger to give it one.' }),
      };
    },
  });

  const wait = defineTool({
    name: 'wait_agent',
    description: 'Wait for the next result of one agent, or without a path, of any. Each result is given once.',
    input: lenient({
      agent_path: agentPath.optional(),
      timeout_ms: z.number().min(0).optional().describe('Stop waiting after this long. The agent works on.'),
    }),
    annotations: { readOnly: true, internal: true },
    timeoutMs: Number.POSITIVE_INFINITY,
    poll: true,
    // A run pauses only when no call is running, so a second wait beside this one would hold up a child's approval.
    serial: true,
    execute({ agent_path, timeout_ms }, call) {
      return waitAsModel(teamOf(call), agent_path, timeout_ms, call);
    },
  });

  const list = defineTool({
    name: 'list_agents',
    description: 'List your live agents: what each is doing, and how many of its tasks you have yet to collect.',
    input: z.object({}),
    annotations: { readOnly: true, internal: true },
    execute: (_, call) => ({
      agents: teamOf(call)
        .list({ live: true })
        .map((child) => child.info)
        .map(({ path, tasks, ...rest }) => ({ agent_path: path, ...rest, uncollected_tasks: tasks })),
    }),
  });

  const close = defineTool({
    name: 'close_agent',
    description: 'Stop an agent for good and free its place. Returns any finished results that you had not collected.',
    input: z.object({ agent_path: agentPath }),
    annotations: { readOnly: true, internal: true },
    serial: true,
    async execute({ agent_path }, call) {
      const team = teamOf(call);
      const child = await team.find(agent_path);
      await child.close();
      const results = team.waiters.take(child, call, config.mailboxSize).map(forModel);
      return { agent_path: child.path, status: 'closed', results: results.length > 0 ? results : undefined };
    },
  });

  const tools: Tool[] = [spawn, send, wait, list, close];
  for (const tool of tools) parentOnly.add(tool);
  return tools;
}

async function waitAsModel(
  team: Team,
  path: string | undefined,
  timeoutMs: number | undefined,
  call: ToolContext,
): Promise<unknown> {
  const target = path === undefined ? undefined : await team.find(path);
  for (;;) {
    if (team.relay(call.ask)) return undefined;
    const result = await team.waiters.wait(target, call, { timeoutMs, signal: call.signal });
    const { fault } = team.tree;
    if (result.status === 'idle' && fault) {
      // `subAgents` fails the run with this, so the wait stays open for a resume.
      if (fault.code !== 'budget' || !team.isRoot) throw fault;
      // Recorded with the result, since another process may take the next step.
      call.stop(fault.code, fault.message);
      return { status: 'stopped', note: 'The budget ran out. The agents go on when this run does: wait again then.' };
    }
    if (result.status !== 'paused') return forModel(result);
  }
}

function forModel(result: WaitResult): object {
  const head = { agent_path: result.path, status: result.status };
  if (result.status === 'ok') {
    return {
      ...head,
      task: result.task,
      text: result.text,
      denied_tools: result.denied.length > 0 ? result.denied : undefined,
    };
  }
  if (result.status === 'failed') return { ...head, task: result.task, error: result.error.message };
  return result.status === 'idle' ? { ...head, note: 'No task is under way, so there is nothing to wait for.' } : head;
}
