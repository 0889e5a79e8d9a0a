import {
  AgentError,
  type AgentEvent,
  addUsage,
  type Middleware,
  type Scope,
  type Session,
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

export type Tracing = Required<Pick<Middleware, 'onStart' | 'wrapRequest' | 'wrapTool' | 'onEvent'>>;

const STATUS = 'agent_works.status';

/** The hooks, once the API has loaded. Content is captured only with a `redact` to pass it through. */
export function tracing(instruments: Instruments, name: string | undefined, redact: Redactor | undefined): Tracing {
  const tree = new AgentTree(instruments);
  /** Children that share this middleware with their parent, whose hooks trace them already. */
  const covered = new WeakSet<Session>();
  /** The secrets in each call's arguments. */
  const secrets = new WeakMap<Operation, Set<string>>();

  function beginCall(agent: AgentNode, id: string, tool: string, args?: unknown, isKnown = true): Operation {
    const named = { 'gen_ai.tool.name': tool };
    const call = new Operation(instruments, {
      kind: 'execute_tool',
      subject: tool,
      parent: agent.context,
      labels: isKnown ? named : {},
      attributes: { ...named, 'gen_ai.tool.call.id': id, 'gen_ai.tool.type': 'function' },
    });
    if (redact && args !== undefined && call.span.isRecording()) {
      const found = new Set<string>();
      secrets.set(call, found);
      const shown = redact.json(JSON.parse(serialize([args]))[0], found);
      call.span.setAttribute('gen_ai.tool.call.arguments', JSON.stringify(shown));
    }
    agent.calls.set(id, call);
    return call;
  }

  function endCall(call: Operation, { status, content }: Pick<ToolResult, 'status' | 'content'>): void {
    const result = redact && call.span.isRecording() ? redact.text(textOf(content), secrets.get(call)) : undefined;
    // A denial is the policy at work, and no fault.
    const error = status === 'ok' || status === 'denied' ? undefined : status === 'error' ? 'tool_error' : status;
    call.end({ [STATUS]: status, 'gen_ai.tool.call.result': result }, error, status !== 'denied');
  }

  function onEvent(event: AgentEvent, { session }: Scope): void {
    if (event.type === 'tool-started') {
      // The calls of a child that a tool runs do not pass `wrapTool`.
      const agent = tree.find(session, event.path);
      if (!agent.calls.has(event.id)) beginCall(agent, event.id, event.name, event.args);
    } else if (event.type === 'tool-finished') {
      const agent = tree.find(session, event.path);
      const { id, name, status } = event;
      endCall(agent.calls.get(id) ?? beginCall(agent, id, name, undefined, status !== 'invalid'), event);
      agent.calls.delete(id);
    } else if (event.type === 'run-finished') {
      const { calls, operation, siblings, path, usage } = tree.find(session, event.path);
      for (const call of calls.values()) call.end({}, event.error?.code);
      operation?.end({ [STATUS]: event.outcome, ...usageAttributes(usage) }, event.error?.code);
      siblings?.delete(path);
    }
  }

  return {
    onStart(scope) {
      if (scope.path && tree.isInCall) covered.add(scope.session);
      else tree.begin(scope, name);
    },
    async wrapRequest({ session, path, model, request, purpose }, next) {
      if (covered.has(session)) return next();
      const agent = tree.find(session, path);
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
        chat.end({}, errorType(thrown));
        throw thrown;
      }
    },
    async wrapTool({ session, path, callId, tool, args }, next) {
      if (covered.has(session)) return next();
      const agent = tree.find(session, path);
      const call = beginCall(agent, callId, tool.name, args);
      try {
        const result = await tree.inCall(agent, call, next);
        if (result) endCall(call, result);
        else call.end({ [STATUS]: 'waiting' }, undefined, false);
        return result;
      } catch (thrown) {
        call.end({}, errorType(thrown));
        throw thrown;
      }
    },
    onEvent(event, scope) {
      if (!covered.has(scope.session)) onEvent(event, scope);
    },
  };
}

function errorType(thrown: unknown): string {
  return thrown instanceof AgentError ? thrown.code : '_OTHER';
}
