export type { CommandResult } from './run.js';
export type { BashSandbox } from './sandbox.js';
export { createShell, type Shell, type ShellOptions } from './shell.js';
export { type BashToolsOptions, bashTools } from './tools.js';
