import {
  type AgentEvent,
  type Approval,
  type ApprovalAnswer,
  type CallContext,
  type JsonObject,
  type Middleware,
  type Tool,
  type ToolContext,
  type ToolResult,
  textOf,
  toolResult,
} from '@x/agent-base';
import { type EvalCase, ownField, type RecordedCall, type ScriptedApproval } from './case.js';
import type { TrialCall } from './checks.js';
import { type CheckFailure, showCall } from './failure.js';
import type { Journal } from './journal.js';
import { asJson, fits } from './pattern.js';
import { RecordedCalls, recordedResult, steadyArgs } from './recording.js';
import { checkSpelling, type ToolNames } from './tool-names.js';

type Next = Parameters<NonNullable<Middleware['wrapTool']>>[1];
type Started = { call: { -readonly [Field in keyof TrialCall]: TrialCall[Field] }; record?: RecordedCall };

const NO_ANSWER = 'The call did not run: this is a test, and it has no result for this call.';

/** Annotations that contradict each other are read the safe way. */
function onlyReads({ annotations = {} }: Tool): boolean {
  return Boolean(annotations.readOnly && !annotations.destructive);
}
const hasEffects = (tool: Tool | undefined): boolean => !tool || !(onlyReads(tool) || tool.annotations?.internal);

/**
 * Answers the calls and approvals of one trial. As the innermost middleware of the root agent, it is the last to see
 * every call: those of other middleware, of handoffs, of scripts and of children at any depth.
 */
export class Sandbox {
  readonly calls: TrialCall[] = [];
  readonly approvals: Approval[] = [];
  /** Calls and approvals that the case has no answer for. */
  readonly failures: CheckFailure[] = [];
  readonly #case: EvalCase;
  readonly #journal: Journal;
  readonly #names: ToolNames;
  readonly #recorded: RecordedCalls;
  readonly #script: Set<ScriptedApproval>;
  readonly #tools = new Map<string, Tool>();
  readonly #started = new Map<string, Started>();
  readonly #added: TrialCall[] = [];
  readonly #asked = new Set<string>();
  #listed: readonly Tool[] | undefined;

  constructor(evalCase: EvalCase, journal: Journal, names: ToolNames) {
    this.#names = names;
    this.#case = evalCase;
    this.#journal = journal;
    this.#recorded = new RecordedCalls(evalCase);
    this.#script = new Set(evalCase.approvals?.map((one) => ({ ...one })));
  }

  /** How the calls with effects differ from the recorded ones. A tool that was never seen counts as having effects. */
  get effects(): { missing: RecordedCall[]; added: readonly TrialCall[] } {
    const missing = this.#recorded.unused.filter(({ tool, ran }) => ran !== false && hasEffects(this.#tools.get(tool)));
    return { missing, added: this.#added };
  }

  /** A log does not say which tools only read, so that is learnt from the agent. */
  learn(tools: readonly Tool[]): void {
    if (tools === this.#listed) return;
    for (const tool of tools) this.#tools.set(tool.name, tool);
    this.#listed = tools;
    this.#names.add(tools);
    checkSpelling(this.#case, this.#tools);
  }

  async wrapTool({ tool, args, path }: CallContext, next: Next): Promise<ToolResult | undefined> {
    this.#tools.set(tool.name, tool);
    this.#names.add([tool]);
    if (this.#runs(tool)) {
      const own = tool.annotations?.internal ? undefined : this.#journal.call(tool, path);
      const execute = async (given: never, context: ToolContext): Promise<unknown> => {
        await this.#start(tool, given, context);
        return own ? own.execute(given, context) : tool.execute(given, context);
      };
      const result = await next({ tool: changed(tool, { execute, ...own?.changes(args) }) });
      if (result) own?.save(result);
      return result;
    }
    const refusal = !this.#isStubbed(tool) && this.#recorded.takeRefusal(tool.name, asJson(args));
    if (refusal) return recordedResult(refusal);
    // `check` goes too, since it looks at the real world, as for a file that must exist.
    const execute = (given: never, context: ToolContext) => this.#answer(tool, given, context);
    return next({ tool: changed(tool, { execute, check: undefined }) });
  }

  onEvent(event: AgentEvent): void {
    if (event.type !== 'tool-finished') return;
    const { call } = this.#started.get(keyOf(event.session, event.id)) ?? {};
    if (call) Object.assign(call, { status: event.status, result: textOf(event.content) });
  }

  /** With no script, a call that will not really run is allowed, and any other is denied and reported. */
  approve(approval: Approval): ApprovalAnswer | undefined {
    if (this.#asked.has(approval.id)) return undefined;
    this.#asked.add(approval.id);
    this.approvals.push(approval);
    const varying = ownField(this.#case.varying, approval.tool);
    const fitting = ({ tool, args = {} }: ScriptedApproval) =>
      tool === approval.tool && fits(steadyArgs(args, varying), approval.args);
    // A denial still holds when the model tries again.
    const scripted =
      [...this.#script].find(fitting) ?? this.#case.approvals?.find((one) => one.decision === 'deny' && fitting(one));
    if (scripted) {
      this.#script.delete(scripted);
      const { decision, reason, edit } = scripted;
      return decision === 'wait' ? undefined : { decision, reason, args: edit };
    }
    const tool = this.#tools.get(approval.tool);
    if (!tool || tool.annotations?.internal || !this.#runs(tool)) return { decision: 'allow-once' };
    this.failures.push({
      check: 'unansweredCall',
      message: `${tool.name} would really run, and needs an approval that the case does not give. Add one to \`approvals\`.`,
      expected: 'a scripted approval',
      actual: showCall(approval),
    });
    return { decision: 'deny' };
  }

  #isStubbed({ name }: Tool): boolean {
    return this.#case.stubs !== undefined && Object.hasOwn(this.#case.stubs, name);
  }

  /** A replay mixes in none of today's data, so there even a read-only tool runs only if it is `live`. */
  #runs(tool: Tool): boolean {
    if (this.#isStubbed(tool)) return false;
    const { live, recorded } = this.#case;
    return Boolean(live?.includes(tool.name) || tool.annotations?.internal || (onlyReads(tool) && !recorded));
  }

  /** Counts a call once, however often it is entered or retried. */
  async #start(tool: Tool, given: unknown, { session, callId, path }: ToolContext): Promise<Started> {
    const key = keyOf(session.id, callId);
    const known = this.#started.get(key);
    if (known) return known;
    const call = {
      tool: tool.name,
      args: asJson(given),
      ...(path && { path }),
      status: 'unknown' as const,
      result: '',
    };
    const started: Started = { call };
    this.#started.set(key, started);
    this.calls.push(call);
    if (this.#case.recorded && !tool.annotations?.internal) started.record = await this.#recorded.take(tool, call.args);
    if (!started.record && hasEffects(tool)) this.#added.push(call);
    return started;
  }

  async #answer(tool: Tool, given: never, context: ToolContext): Promise<unknown> {
    const { call, record } = await this.#start(tool, given, context);
    if (record) this.#recorded.skipInside(record);
    if (this.#isStubbed(tool)) {
      const stub = this.#case.stubs?.[tool.name];
      const value = typeof stub === 'function' ? await stub(given) : stub;
      if (value instanceof Error) throw value;
      return value;
    }
    // Reading again is harmless. A second effect is what a test must catch.
    const found = record ?? (hasEffects(tool) ? undefined : this.#recorded.last(tool.name, call.args));
    if (found) return recordedResult(found);
    this.failures.push(this.#unanswered(call));
    return toolResult(NO_ANSWER, { status: 'error' });
  }

  #unanswered(call: { tool: string; args: JsonObject }): CheckFailure {
    const nearest = this.#recorded.nearest(call.tool, call.args);
    const found = this.#recorded.last(call.tool, call.args)
      ? `${call.tool} was called more often than in the recording`
      : `This call of ${call.tool} has no stub and was not recorded`;
    const fix = `${nearest?.tool === call.tool ? 'name its `varying` arguments, ' : ''}give it a stub, or list it in \`live\``;
    return {
      check: 'unansweredCall',
      message: `${found}, so it did not run. If the call is right, ${fix}.`,
      expected: nearest ? `the nearest recorded call, ${showCall(nearest)}` : 'a call that the case answers',
      actual: showCall(call),
    };
  }
}

function keyOf(session: string, callId: string): string {
  return `${session}\n${callId}`;
}

/** A tool may be an instance of a class, whose methods a spread would lose. */
function changed(tool: Tool, changes: Partial<Tool>): Tool {
  const bound = (value: unknown) => (typeof value === 'function' ? value.bind(tool) : value);
  return new Proxy({} as Tool, {
    get: (_, field) => (field in changes ? Reflect.get(changes, field) : bound(Reflect.get(tool, field))),
  });
}
