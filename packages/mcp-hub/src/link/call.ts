import {
  type CallToolRequestOptions,
  type Client,
  type InputRequiredResult,
  type Progress,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  specTypeSchemas,
  type Tool,
} from '@modelcontextprotocol/client';
import { type JsonObject, MAX_TIMER_MS, type McpCallResult, messageOf } from '@x/agent-base';
import { deadline } from '@x/agent-base/kit';
import type { Continuation } from '../elicitation.js';
import type { ListedTool } from '../listing.js';
import type { Link } from './link.js';

export interface Call {
  readonly tool: ListedTool;
  readonly args: JsonObject;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** The caller takes the server's questions as a result, and comes back with a continuation. */
  readonly pauses?: boolean;
  readonly continuation?: Continuation;
}

export type CallResult = McpCallResult | InputRequiredResult;

/** A task reports no progress while its result is awaited. */
const TASK_TIMEOUT_MS = 10 * 60_000;
const ignore = (): void => {};

/** Sends one call. Its timeout counts silence only, so progress extends it. */
export function sendCall(link: Link, call: Call, timeout: number, mayBeAsked: boolean): Promise<CallResult> {
  const { tool, args, signal, onProgress = ignore, pauses, continuation } = call;
  const params = { name: tool.name, arguments: args, ...continuation };
  const send = (options: CallToolRequestOptions): Promise<CallResult> =>
    tool.execution && link.client.getProtocolEra() === 'legacy'
      ? runTask(link.client, params, options)
      : link.client.callTool(params, options);
  const options = {
    signal,
    timeout,
    resetTimeoutOnProgress: true,
    onprogress: onProgress,
    allowInputRequired: pauses,
    toolDefinition: tool as Tool,
  };
  return mayBeAsked && link.client.getProtocolEra() === 'legacy'
    ? sendWithPausableTimeout(link, options, send)
    : send(options);
}

/** An older server asks in the middle of a call, and the SDK's timeout would count the time that the user takes. */
async function sendWithPausableTimeout(
  link: Link,
  options: CallToolRequestOptions,
  send: (options: CallToolRequestOptions) => Promise<CallResult>,
): Promise<CallResult> {
  const { signal, timeout, onprogress } = options;
  const linked = deadline(Infinity, signal);
  let asked = false;
  const timer = setTimeout(() => {
    // One more period after the answer, so that the server has time to act on it.
    if (asked || link.questions > 0) timer.refresh();
    else linked.abort(new SdkError(SdkErrorCode.RequestTimeout, 'Request timed out'));
    asked = link.questions > 0;
  }, timeout);
  try {
    return await send({
      ...options,
      signal: linked.signal,
      timeout: MAX_TIMER_MS,
      onprogress(progress) {
        timer.refresh();
        onprogress?.(progress);
      },
    });
  } finally {
    clearTimeout(timer);
    linked.clear();
  }
}

/** A tool of 2025-11-25 may run only as a task. Asking for its result waits until it has ended. */
async function runTask(client: Client, params: object, options: CallToolRequestOptions): Promise<CallResult> {
  const { CreateTaskResult, CallToolResult, Result } = specTypeSchemas;
  const start = { method: 'tools/call', params: { ...params, task: {} } };
  const { taskId } = (await client.request(start, CreateTaskResult, options)).task;
  const timeout = Math.max(options.timeout ?? 0, TASK_TIMEOUT_MS);
  try {
    return await client.request({ method: 'tasks/result', params: { taskId } }, CallToolResult, {
      ...options,
      timeout,
    });
  } catch (thrown) {
    client.request({ method: 'tasks/cancel', params: { taskId } }, Result).catch(ignore);
    // The task has begun, so no failure from here on may pass for a call that was never sent.
    throw thrown instanceof ProtocolError ? thrown : new SdkError(SdkErrorCode.ConnectionClosed, messageOf(thrown));
  }
}
