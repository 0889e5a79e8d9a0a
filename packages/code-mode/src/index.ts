export { codeMode } from './code-mode.js';
export type { CodeModeOptions, ToolFilter } from './options.js';
