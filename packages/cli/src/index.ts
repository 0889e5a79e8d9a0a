export { type AgentDefinition, defineAgent } from './define-agent.js';
export { CliRepl } from './repl/cli-repl.js';
export type { CliCommand, CliCommandContext } from './repl/command.js';
export type { Attachments, CliReplOptions } from './repl/options.js';
export { CliEventPrinter, type CliEventPrinterOptions } from './terminal/printer.js';
