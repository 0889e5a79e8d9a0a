import {
  AgentError,
  type AgentEvent,
  type ApprovalAnswer,
  abortError,
  addUsage,
  type Middleware,
  onAbort,
  type Scope,
  serialize,
  type ToolResult,
  textOf,
} from '@x/agent-base';
import type { Redactor } from '../redact.js';
import { type AgentNode, AgentTree } from './agent-tree.js';
import {
  finishReason,
  inputContent,
  modelAttributes,
  outputContent,
  requestAttributes,
  responseAttributes,
  usageAttributes,
} from './conventions.js';
import { type Instruments, Operation } from './operation.js';

export type Tracing = Required<Pick<Middleware, 'onStart' | 'onDetach' | 'wrapRequest' | 'wrapTool' | 'onEvent'>>;

const STATUS = 'agent_works.status';
const RELEASED = { [STATUS]: 'released' };

/** A call as its span shows it. */
interface TracedCall {
  readonly id: string;
  readonly name: string;
  readonly parentCall?: string | undefined;
  readonly args?: unknown;
  readonly answer?: ApprovalAnswer | undefined;
}

/** The hooks, once the API has loaded. Content is captured only with a `redact` to pass it through. */
export function tracing(instruments: Instruments, name: string | undefined, redact: Redactor | undefined): Tracing {
  const tree = new AgentTree(instruments);
  /** Set for a child that shares this middleware with its parent, whose hooks trace it already. */
  const coverOf = ({ local }: Scope): { isCovered: boolean } => local(coverOf, () => ({ isCovered: false }));
  /** The secrets in each call's arguments. */
  const secrets = new WeakMap<Operation, Set<string>>();

  function beginCall(agent: AgentNode, traced: TracedCall, isKnown = true): Operation {
    const { id, name: tool, parentCall } = traced;
    const named = { 'gen_ai.tool.name': tool };
    const call = new Operation(instruments, {
      kind: 'execute_tool',
      subject: tool,
      parent: ((parentCall !== undefined && agent.calls.get(parentCall)) || agent).context,
      labels: isKnown ? named : {},
      attributes: {
        ...named,
        'gen_ai.tool.call.id': id,
        'gen_ai.tool.type': 'function',
        'agent_works.parent_call': parentCall,
      },
    });
    describe(call, traced);
    agent.calls.set(id, call);
    return call;
  }

  /** Says what a call runs with, and who decided on it. */
  function describe(call: Operation, { args, answer }: TracedCall): void {
    if (answer) {
      call.span.setAttributes({
        'agent_works.approval.decision': answer.decision,
        'agent_works.approval.by': answer.by,
        'agent_works.approval.edited': answer.args !== undefined,
      });
    }
    if (!redact || args === undefined || !call.span.isRecording()) return;
    const found = secrets.get(call) ?? new Set<string>();
    secrets.set(call, found);
    call.span.setAttributes({
      'gen_ai.tool.call.arguments': JSON.stringify(redact.json(JSON.parse(serialize([args]))[0], found)),
      'agent_works.approval.reason': answer?.reason && redact.text(answer.reason, found),
    });
  }

  function endCall(call: Operation, { status, content }: Pick<ToolResult, 'status' | 'content'>): void {
    const result = redact && call.span.isRecording() ? redact.text(textOf(content), secrets.get(call)) : undefined;
    // A denial is the policy at work, and no fault.
    const error = status === 'ok' || status === 'denied' ? undefined : status === 'error' ? 'tool_error' : status;
    call.end({ [STATUS]: status, 'gen_ai.tool.call.result': result }, error, status !== 'denied');
  }

  function onEvent(event: AgentEvent, scope: Scope): void {
    if (event.type === 'tool-started') {
      const call = tree.find(scope, event.path).calls.get(event.id);
      if (call) describe(call, event);
    } else if (event.type === 'tool-finished') {
      const agent = tree.find(scope, event.path);
      const call = agent.calls.get(event.id);
      if (!call?.hasEnded) endCall(call ?? beginCall(agent, event, event.status !== 'invalid'), event);
      agent.calls.delete(event.id);
    } else if (event.type === 'run-finished') {
      const agent = tree.find(scope, event.path);
      for (const call of agent.calls.values()) call.end({}, event.error?.code);
      agent.operation?.end({ [STATUS]: event.outcome, ...usageAttributes(agent.usage) }, event.error?.code);
      tree.remove(scope, agent);
    }
  }

  /** A run that is left to another process sends no `run-finished`, and nor do its children. */
  function endReleased(scope: Scope): void {
    for (const agent of tree.family(scope)) {
      for (const call of agent.calls.values()) call.end(RELEASED, undefined, false);
      agent.operation?.end({ ...RELEASED, ...usageAttributes(agent.usage) }, undefined, false);
      tree.remove(scope, agent);
    }
  }

  return {
    onStart(scope) {
      const cover = coverOf(scope);
      cover.isCovered = scope.path !== undefined && tree.isInCall;
      if (cover.isCovered) return;
      tree.begin(scope, name);
      // A run can be released before it is attached.
      onAbort(scope.signal, () => abortError(scope.signal).code === 'released' && endReleased(scope));
    },
    onDetach(scope) {
      if (coverOf(scope).isCovered) return;
      if (tree.find(scope, scope.path).operation?.hasEnded === false) endReleased(scope);
    },
    async wrapRequest(attempt, next) {
      if (coverOf(attempt).isCovered) return next();
      const { session, path, model, request, purpose } = attempt;
      const agent = tree.find(attempt, path);
      const labels = modelAttributes(model.id);
      if (path) agent.operation?.span.setAttribute('gen_ai.provider.name', String(labels['gen_ai.provider.name']));
      const chat = new Operation(instruments, {
        kind: 'chat',
        subject: String(labels['gen_ai.request.model']),
        parent: agent.context,
        labels,
        attributes: {
          ...requestAttributes(request),
          'gen_ai.conversation.id': session.id,
          'agent_works.purpose': purpose,
        },
      });
      const capture = chat.span.isRecording() ? redact : undefined;
      const found = new Set<string>();
      if (capture) chat.span.setAttributes(inputContent(request, capture, found));
      try {
        const reply = await chat.around(next);
        agent.usage = addUsage(agent.usage, reply.usage);
        for (const type of ['input', 'output'] as const) {
          instruments.histograms.tokens.record(reply.usage[type], { ...chat.labels, 'gen_ai.token.type': type });
        }
        const content = capture && outputContent(reply, capture, found);
        chat.end({
          ...usageAttributes(reply.usage),
          ...responseAttributes(reply),
          'gen_ai.response.finish_reasons': [finishReason(reply)],
          ...content,
        });
        return reply;
      } catch (thrown) {
        endWithError(chat, thrown);
        throw thrown;
      }
    },
    async wrapTool(context, next) {
      if (coverOf(context).isCovered) return next();
      const { path, callId: id, tool, parentCall, args, answer } = context;
      const agent = tree.find(context, path);
      const call = beginCall(agent, { id, name: tool.name, parentCall, args, answer });
      try {
        const result = await tree.inCall(agent, call, next);
        if (result) endCall(call, result);
        else call.end({ [STATUS]: 'waiting' }, undefined, false);
        return result;
      } catch (thrown) {
        endWithError(call, thrown);
        throw thrown;
      }
    },
    onEvent(event, scope) {
      if (!coverOf(scope).isCovered) onEvent(event, scope);
    },
  };
}

function endWithError(operation: Operation, thrown: unknown): void {
  const type = thrown instanceof AgentError ? thrown.code : '_OTHER';
  if (type === 'released') operation.end(RELEASED, undefined, false);
  else operation.end({}, type);
}
