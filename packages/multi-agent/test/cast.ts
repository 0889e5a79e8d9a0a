import { defineTool, type ModelRequest, type Session, type Tool, textOf } from '@x/agent-base';
import { type ScriptedModel, type ScriptedReply, type ScriptStep, scriptedModel } from '@x/agent-base/testing';
import { z } from 'zod';

export const call = (name: string, args: unknown = {}): ScriptedReply => ({ calls: [{ name, args }] });
export const together = (...replies: ScriptedReply[]): ScriptedReply => ({
  calls: replies.flatMap((reply) => reply.calls ?? []),
});
export const spawn = (name: string, more: object = {}): ScriptedReply =>
  call('spawn_agent', { name, system_prompt: `I am ${name}.`, task: `Task for ${name}`, ...more });
export const wait = (agent_path?: string, timeout_ms?: number): ScriptedReply =>
  call('wait_agent', { agent_path, timeout_ms });

export const lastText = ({ messages }: ModelRequest): string => textOf(messages.at(-1)?.content ?? []);
export const allText = ({ messages }: ModelRequest): string =>
  messages.map((message) => textOf(message.content)).join('\n');
export const toolNames = (request: ModelRequest | undefined): string[] =>
  request?.tools?.map((tool) => tool.name) ?? [];
export const never = (): Promise<never> => new Promise(() => {});
export const whoIs = (request: ModelRequest): string =>
  /I am ([\w-]+)\./.exec(request.instructions ?? '')?.[1] ?? 'root';

/** One model for a whole tree. Each agent plays its own script, at the step that its history has reached. */
export function cast(scripts: Record<string, ScriptStep[]>): ScriptedModel & { of(name: string): ModelRequest[] } {
  const model = scriptedModel((request, options) => {
    const played = request.messages.filter((message) => message.role === 'assistant').length;
    const script = scripts[whoIs(request)] ?? ['done'];
    const step = script[Math.min(played, script.length - 1)] as ScriptStep;
    return typeof step === 'function' ? step(request, options) : step;
  });
  return Object.assign(model, { of: (name: string) => model.requests.filter((request) => whoIs(request) === name) });
}

/** What the model was given for each call of one tool, parsed where it is JSON. */
export function resultsOf({ messages }: Pick<Session, 'messages'>, tool: string): unknown[] {
  const texts = messages.filter((one) => one.role === 'tool' && one.name === tool).map((one) => textOf(one.content));
  return texts.map((text) => (text.startsWith('{') ? JSON.parse(text) : text));
}

/** A tool that reads, one that writes and one that asks first, with the calls that really ran. */
export function bench(): { ran: string[]; tools: Tool[] } {
  const ran: string[] = [];
  const tool = (name: string, more: Partial<Tool>): Tool =>
    defineTool({
      ...{ name, description: name, input: z.object({}), ...more },
      execute: (_, { path = 'root' }) => `${name} ${ran.push(`${path}:${name}`)}`,
    }) as Tool;
  const tools = [
    tool('read', { annotations: { readOnly: true } }),
    tool('write', {}),
    tool('deploy', { needsApproval: true }),
  ];
  return { ran, tools };
}

export function gate(): { open(): void; opened: Promise<void> } {
  let open = (): void => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}
