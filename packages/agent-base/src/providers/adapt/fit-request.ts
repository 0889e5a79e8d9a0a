import { memoize } from '../../memoize.js';
import type { AssistantMessage, Message, UserMessage } from '../../model/message.js';
import type { ModelRequest, ToolSpec } from '../../model/provider.js';
import { askForJson } from '../schema/output-schema.js';
import { looseTool } from '../schema/refused-tools.js';
import { type Capabilities, EFFORTS, type Effort } from '../table/model-info.js';
import { forcesCall } from '../wire.js';
import { mediaFitter } from './fit-media.js';
import { fitRoles, joinUsers } from './fit-roles.js';
import { isRefused, type Knowledge } from './knowledge.js';
import type { Change } from './warnings.js';

type Report = (change: Change) => void;

/** Gives a function that turns a request into one that the model accepts, whatever the wire. */
export function requestFitter(known: Knowledge): (request: ModelRequest, report: Report) => ModelRequest {
  const { accepts } = known;
  const fitMedia = mediaFitter(known);
  // A reply of no model keeps its text and calls, and loses its reasoning and signatures.
  const disown = memoize((reply: AssistantMessage): Message => ({ ...reply, model: undefined }));
  const neverReplays = accepts.replayReasoning === 'never';
  const fitReply = (message: Message): Message =>
    message.role === 'assistant' && (neverReplays || isRefused(known, message.content)) ? disown(message) : message;
  const fitTools = memoize((tools: readonly ToolSpec[]) =>
    tools.some((tool) => isRefused(known, tool))
      ? tools.map((tool) => (isRefused(known, tool) ? looseTool(tool) : tool))
      : tools,
  );
  const shorten = memoize((tools: readonly ToolSpec[]) => moveLongDescriptions(tools, accepts.maxToolDescription));
  let opening: UserMessage | undefined;

  function withOpening(text: string, messages: readonly Message[]): Message[] {
    const [last] = opening?.content ?? [];
    if (!opening || last?.type !== 'text' || last.text !== text)
      opening = { role: 'user', content: [{ type: 'text', text }] };
    const [first, ...rest] = messages;
    return first?.role === 'user' ? [joinUsers(opening, first), ...rest] : [opening, ...messages];
  }

  return (request, report) => {
    let { instructions, output } = request;
    if (output) {
      const format = isRefused(known, output.schema) ? 'text' : accepts.outputFormat;
      const isNative = format === 'strict' || format === 'schema';
      if (!isNative && !instructions?.includes(JSON.stringify(output.schema)))
        instructions = askForJson(instructions, output.schema);
      if (format === 'text') output = undefined;
    }
    let tools = known.refused.size > 0 ? request.tools && fitTools(request.tools) : request.tools;
    if (tools && accepts.maxToolDescription) {
      const moved = shorten(tools);
      tools = moved.tools;
      if (moved.text) instructions = `${instructions ?? ''}${moved.text}`.trim();
    }
    let messages = fitMedia(request.messages, (note) =>
      report({ code: 'attachment_left_out', what: note.slice(1, -1) }),
    );
    if (neverReplays || known.refused.size > 0) messages = messages.map(fitReply);
    messages = fitRoles(messages, accepts.roleOrder);
    if (instructions && !accepts.systemRole) {
      messages = withOpening(instructions, messages);
      instructions = undefined;
    }
    const { maxOutputTokens, temperature, reasoning, toolChoice } = fitSettings(request, accepts, report);
    const { providerOptions } = request;
    return {
      instructions,
      messages,
      tools,
      maxOutputTokens,
      temperature,
      reasoning,
      toolChoice,
      output,
      providerOptions,
    };
  };
}

/** The tools with short descriptions, and the text for the instructions that holds the long ones. */
function moveLongDescriptions(given: readonly ToolSpec[], most = Infinity): { tools: ToolSpec[]; text: string } {
  const long = given.filter(({ description }) => description.length > most);
  return {
    tools: given.map((tool) => (long.includes(tool) ? { ...tool, description: 'See the instructions.' } : tool)),
    text: long.map(({ name, description }) => `\n\nThe tool ${name}: ${description}`).join(''),
  };
}

function fitSettings(
  request: ModelRequest,
  accepts: Capabilities,
  report: Report,
): Pick<ModelRequest, 'maxOutputTokens' | 'temperature' | 'reasoning' | 'toolChoice'> {
  let { maxOutputTokens, temperature, reasoning, toolChoice } = request;
  const changed = (what: string): void => report({ code: 'setting_changed', what });

  if (reasoning && !accepts.efforts.includes(reasoning)) {
    const nearest = nearestEffort(reasoning, accepts.efforts);
    if (nearest) changed(`The model has no reasoning effort "${reasoning}", so it gets "${nearest}".`);
    else if (reasoning !== 'none') changed('The model takes no reasoning effort, so `reasoning` is not sent.');
    reasoning = nearest;
  }
  if (accepts.toolsNeedNoReasoning && request.tools?.length && accepts.efforts.includes('none')) reasoning ??= 'none';
  if (temperature !== undefined && !accepts.temperature) {
    changed('The model takes no `temperature`, so it is not sent.');
    temperature = undefined;
  }
  if (!accepts.forcedCalls && forcesCall(request)) {
    changed('The model cannot be forced to call a tool, so `toolChoice` is "auto".');
    toolChoice = 'auto';
  }
  const limit = accepts.maxOutputTokens ?? Number.POSITIVE_INFINITY;
  if ((maxOutputTokens ?? accepts.defaultOutputTokens ?? 0) > limit) {
    if (maxOutputTokens)
      changed(`The model writes at most ${limit} tokens, so \`maxOutputTokens\` is lowered to that.`);
    maxOutputTokens = limit;
  }
  const obstacle =
    reasoning && reasoning !== 'none' && whyNoReasoning({ ...request, maxOutputTokens, toolChoice }, accepts);
  if (obstacle) {
    changed(`The model cannot reason ${obstacle}, so \`reasoning\` is not sent with that.`);
    reasoning = undefined;
  }
  return { maxOutputTokens, temperature, reasoning, toolChoice };
}

function whyNoReasoning(request: ModelRequest, accepts: Capabilities): string | undefined {
  if (!accepts.reasonsWhenForced && forcesCall(request)) return 'before a forced call';
  // A budget must leave room for the answer.
  const isCramped = (request.maxOutputTokens ?? Number.POSITIVE_INFINITY) <= accepts.minThinkingBudget;
  return accepts.thinking === 'budget' && isCramped ? `within ${accepts.minThinkingBudget} output tokens` : undefined;
}

/** The next higher effort, or else the highest. Thinking is never turned off for someone who asked for it. */
function nearestEffort(asked: Effort, efforts: readonly Effort[]): Effort | undefined {
  const offered = EFFORTS.filter((effort) => effort !== 'none' && efforts.includes(effort));
  return offered.find((effort) => EFFORTS.indexOf(effort) > EFFORTS.indexOf(asked)) ?? offered.at(-1);
}
