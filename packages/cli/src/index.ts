export { type AgentDefinition, defineAgent } from './define-agent.js';
export { CliRepl, type CliReplOptions } from './repl/cli-repl.js';
export type { CliCommand, CliCommandContext } from './repl/command.js';
export { CliEventPrinter, type CliEventPrinterOptions } from './terminal/printer.js';
