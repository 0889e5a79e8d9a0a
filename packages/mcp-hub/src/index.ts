export { type McpConfig, type McpConfigOptions, type McpInput, readMcpConfig } from './config/read.js';
export type { McpDiscovery } from './discover.js';
export type { McpElicitation, McpElicitationAnswer } from './elicitation.js';
export { McpHub } from './hub.js';
export { listenForRedirect, type RedirectListener } from './loopback.js';
export type {
  McpCallOptions,
  McpHubOptions,
  McpLocalServer,
  McpOAuthOptions,
  McpRemoteServer,
  McpServerConfig,
  McpServerState,
  McpServerStatus,
} from './options.js';
export { fromSdkClient, type McpSdkClient } from './sdk-client.js';
export { secretsOfServer } from './secrets.js';
