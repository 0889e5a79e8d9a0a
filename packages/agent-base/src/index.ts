export { abortable, abortError, MAX_TIMER_MS, onAbort, sleep } from './abort.js';
export { type Agent, createAgent } from './agent.js';
export { type CallToolOptions, callTool, type WaitingCall } from './call-tool.js';
export { checkRange } from './check-range.js';
export { AgentError, type ErrorCode, type ErrorDetails, messageOf } from './error.js';
export type { AgentEvent } from './events.js';
export { isRecord, type Json, type JsonObject, type JsonSchema } from './json.js';
export type { Approval, ApprovalAnswer, Decision } from './log/approval.js';
export type { FinishedCall } from './log/calls.js';
export { exchangesOf, type ViewMessage } from './log/edit.js';
export {
  type Edit,
  type Entry,
  type EntryBody,
  type EntryOf,
  FORMAT_VERSION,
  type Outcome,
  type Question,
  type ToolStatus,
} from './log/entry.js';
export { memoryStore } from './log/memory-store.js';
export { openSession, readSession } from './log/open.js';
export { eventReader, type LoggedEvent } from './log/replay.js';
export type { RunEnd, RunResult } from './log/result.js';
export type { Needs, Reducer, RunRecord, Session } from './log/session.js';
export type { AppendOptions, Lease, ListOptions, SessionStore } from './log/store.js';
export type { OpenOptions, RunOptions } from './loop/config.js';
export { drive } from './loop/drive.js';
export type { EnqueueOptions } from './loop/enqueue.js';
export type { RunHandle } from './loop/handle.js';
export type { HostedWork } from './loop/hosted-step.js';
export type { Input } from './loop/input.js';
export type { Action } from './loop/plan.js';
export { streamRun } from './loop/stream.js';
export type {
  AgentOptions,
  Approve,
  CallContext,
  InputContext,
  Middleware,
  Parent,
  RequestContext,
  Scope,
  StepContext,
  Tool,
  ToolContext,
} from './middleware/contract.js';
export type { Ask, Asking, Attempt, Limits, SideRequestOptions, ToolAnnotations } from './middleware/parts.js';
export { type CallModelOptions, callModel, fallback } from './model/call-model.js';
export {
  type AssistantMessage,
  callsOf,
  type FilePart,
  type ImagePart,
  type Message,
  type Part,
  type ReasoningPart,
  type ReplyPart,
  type TextPart,
  type ToolCallPart,
  type ToolMessage,
  textOf,
  type UserMessage,
} from './model/message.js';
export type {
  Citation,
  Delta,
  Finish,
  GenerateOptions,
  LlmProvider,
  ModelReply,
  ModelRequest,
  ModelSettings,
  ReplyMeta,
  ToolSpec,
  Usage,
} from './model/provider.js';
export type { Reply, ToolCall } from './model/reply.js';
export { addUsage, estimateTokens, messageTokens, NO_USAGE } from './model/usage.js';
export { serialize } from './serialize.js';
export { cutText, headOf } from './text.js';
export { fromMcpResult, type McpCallResult } from './tools/mcp-result.js';
export {
  fromMcpTool,
  legalToolName,
  lenientSchema,
  type McpPolicy,
  type McpService,
  type McpToolInfo,
  type McpToolOptions,
} from './tools/mcp-service.js';
export { type FunctionSource, type SourceOptions, ToolRegistry, type ToolSource } from './tools/registry.js';
export { type ToolResponse, toolResponse } from './tools/response.js';
export { type NestedResult, type ToolResult, toolResult } from './tools/result.js';
export { type Infer, type Schema, toJsonSchema, type Validation, validate } from './tools/schema.js';
export { defineTool, toolSpec } from './tools/tool.js';
