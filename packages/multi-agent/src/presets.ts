import { AgentError, type AgentOptions } from '@x/agent-base';

/** A kind of child that can be asked for by name. It can narrow the tools on offer, and never add to them. */
export interface AgentPreset {
  /** Tells the parent's model when to choose it. */
  readonly description: string;
  readonly instructions: string;
  /** `read` keeps the read-only tools, and a list keeps those named. Default `all`. */
  readonly tools?: 'read' | 'all' | readonly string[];
  readonly maxSteps?: number;
  readonly model?: AgentOptions['model'];
}

export const PRESETS: Readonly<Record<string, AgentPreset>> = {
  researcher: {
    description: 'finds things out, and can only read',
    instructions:
      'You are a researcher. Find the facts that the task asks for, name the source of each, and say what you could not confirm.',
    tools: 'read',
    maxSteps: 32,
  },
  reviewer: {
    description: 'checks work for faults, and can only read',
    instructions:
      'You are a reviewer. Examine the work for faults, and list them worst first, each with its place and a remedy. If you find none, say so.',
    tools: 'read',
    maxSteps: 32,
  },
  coder: {
    description: 'writes code and runs commands',
    instructions:
      'You are a programmer. Make the change that the task asks for and no other, check that it works, and report what you changed.',
    maxSteps: 64,
  },
  tester: {
    description: 'writes and runs tests',
    instructions:
      'You are a tester. Write and run tests for what the task describes, and report what you ran, what passed and what failed.',
    maxSteps: 64,
  },
};

/** The preset that a spawn names, or an empty one if it has only a system prompt. */
export function presetOf(
  { preset, systemPrompt }: { readonly preset?: string; readonly systemPrompt?: string },
  presets: ReadonlyMap<string, AgentPreset>,
): Partial<AgentPreset> {
  const found = preset === undefined ? systemPrompt?.trim() && {} : presets.get(preset);
  if (found) return found;
  const problem =
    preset === undefined ? 'An agent needs a system prompt or a preset' : `There is no preset "${preset}"`;
  throw new AgentError('invalid_input', `${problem}. The presets are: ${[...presets.keys()].join(', ')}.`);
}
