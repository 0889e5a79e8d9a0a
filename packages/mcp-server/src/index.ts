export { McpServerBuilder } from './builder.js';
export type { McpCaller, McpLogLevel, McpRequestContext } from './caller.js';
export type { McpHandler, McpHttpServer, McpServerOptions, RunningMcpServer } from './definition.js';
export { definePrompt, type McpPrompt, type McpPromptMessage } from './prompts.js';
export type { McpResource } from './resources.js';
export type { ServedAgentOptions } from './tools/agent-tool.js';
export { type McpSdkServer, type RegisterToolsOptions, registerTools } from './tools/register-tools.js';
