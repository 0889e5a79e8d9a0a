import {
  AgentError,
  type AgentOptions,
  defineTool,
  type Middleware,
  type ModelSettings,
  type Scope,
  type Session,
  type Tool,
  type ToolContext,
  toolResult,
} from '@x/agent-base';
import { checkOptions } from '@x/agent-base/kit';
import { z } from 'zod';
import { checkName, count } from './config.js';
import { parentOnly } from './policy.js';
import { POSITIONS, positionsIn } from './positions.js';

/** An agent that can take over a conversation. */
export interface HandoffAgent<Context = unknown> {
  /** Tells the others when to hand over to it. */
  readonly description: string;
  readonly instructions: string;
  /** Stand in for the first agent's `tools`. Those that middleware brings are shared. */
  readonly tools?: readonly Tool<never, Context>[];
  readonly model?: AgentOptions<Context>['model'];
  readonly settings?: ModelSettings;
}

/** Options of `handoff`. */
export interface HandoffOptions<Context = unknown> {
  readonly agents?: Readonly<Record<string, HandoffAgent<Context>>>;
  /** What the others call the agent that this middleware is used in. Default `main`. */
  readonly name?: string;
  readonly description?: string;
  /** For one input. Default 10. */
  readonly maxHandoffs?: number;
}

/** `input` is the position of the user's input that `count` belongs to, and `reply` that of the reply that handed over. */
type State = {
  readonly agent: string;
  readonly input: number;
  readonly count: number;
  readonly reply: number;
  readonly path?: string;
};

const NOTE = 'multi-agent.handoff';
const stateOf = (session: Session): State | undefined => session.notes.get(NOTE) as State | undefined;

/** The name of the agent that holds a session, or nothing before the first handoff. */
export function activeAgent(session: Session): string | undefined {
  return stateOf(session)?.agent;
}

/**
 * Lets the model pass the conversation on, through `hand_over` and `load_agent`. The receiver sees its own instructions
 * and a short context, and none of the history, which the log keeps. Each switch is sent as the `custom` event `handoff`.
 */
export function handoff<Context = unknown>(options: HandoffOptions<Context> = {}): Middleware<Context> {
  checkOptions('handoff()', options, ['agents', 'name', 'description', 'maxHandoffs']);
  const { name: first = 'main', description = 'the agent that the conversation began with' } = options;
  const agents = new Map(Object.entries((options as HandoffOptions).agents ?? {}));
  const maxHandoffs = count('maxHandoffs', options.maxHandoffs ?? 10);
  const names = [first, ...agents.keys()].map(checkName);
  for (const [name, one] of agents)
    checkOptions(`The agent "${name}"`, one, ['description', 'instructions', 'tools', 'model', 'settings']);
  if (agents.has(first))
    throw new AgentError('config', `Two agents are named "${first}". Rename one, or set \`name\`.`);

  function receiverIn({ session }: Scope): HandoffAgent | undefined {
    const name = activeAgent(session) ?? first;
    if (names.includes(name)) return agents.get(name);
    throw new AgentError('config', `This session was handed to "${name}". Put that agent back in handoff({ agents }).`);
  }

  function switchTo(agent: string, context: string | undefined, call: ToolContext): string {
    const { session, path } = call;
    const before = stateOf(session);
    const { input, reply } = positionsIn(session);
    const made = before?.input === input ? before.count : 0;
    if (made >= maxHandoffs) {
      throw new AgentError(
        'max_handoffs',
        `This request has been handed over ${made} times, which is the limit. Answer it yourself.`,
      );
    }
    const from = before?.agent ?? first;
    const summary =
      context === undefined
        ? `[You are now "${agent}", and begin afresh. Say briefly what you can help with.]`
        : `[You are now "${agent}". "${from}" handed the conversation over, with this context.]\n${context}`;
    call.note(NOTE, { agent, input, count: made + 1, reply, path });
    call.edit({ reason: 'handoff', hide: 'all', summary });
    call.emit('handoff', { from, to: agent, context });
    return `Handed over to ${agent}.`;
  }

  const roster = [`${first} (${description})`, ...[...agents].map(([name, one]) => `${name} (${one.description})`)];
  const agent = z.enum(names).describe(`One of: ${roster.join('; ')}.`);
  // `maxHandoffs` bounds repeats.
  const switching = { annotations: { readOnly: true, internal: true }, serial: true, poll: true };
  const tools: Tool[] = [
    defineTool({
      ...switching,
      name: 'hand_over',
      description:
        'Pass the conversation to another agent, or to yourself for a fresh start. The receiver sees only the context that you write.',
      input: z.object({
        agent,
        context: z.string().trim().min(1).describe('What the user wants, and every fact needed to do it.'),
      }),
      execute: (args, call) => switchTo(args.agent, args.context, call),
    }),
    defineTool({
      ...switching,
      name: 'load_agent',
      description: 'Switch to an agent with no context at all, as when the user asks for it by name.',
      input: z.object({ agent }),
      execute: (args, call) => switchTo(args.agent, undefined, call),
    }),
  ];
  for (const tool of tools) parentOnly.add(tool);

  return {
    name: 'handoff',
    reducers: [POSITIONS],
    tools,
    standIn: receiverIn,
    wrapStep(step, next) {
      const receiver = receiverIn(step);
      if (!receiver) return next();
      const { model, settings = model ? {} : step.settings } = receiver;
      if (typeof model !== 'function') return next({ model: model ?? step.model, settings });
      return Promise.resolve(model(step)).then((found) => next({ model: found, settings }));
    },
    wrapTool(call, next) {
      const state = stateOf(call.session);
      // Nobody would ever see the result.
      const isLate = state !== undefined && state.path === call.path && state.reply === positionsIn(call.session).reply;
      return isLate ? toolResult('The conversation was handed over before this call.', { status: 'denied' }) : next();
    },
  };
}
