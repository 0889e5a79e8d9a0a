import { type CallContext, isRecord } from '@x/agent-base';

/** Skills are mostly written with Claude Code's names for these tools. */
const ALIASES = new Map([
  ['Bash', 'execute_command'],
  ['Read', 'read_file'],
  ['Write', 'write_file'],
  ['Edit', 'edit_file'],
  ['Glob', 'list_files'],
  ['Grep', 'search_files'],
]);
/** What could chain, redirect or substitute, and so run more than the rule names. */
const SHELL_SYNTAX = /[;&|<>`$(){}\\\n\r]/;

/** Whether one entry of `allowed-tools`, such as `Read` or `Bash(git log:*)`, covers a call. In doubt it does not. */
export function covers(rule: string, { tool, args }: Pick<CallContext, 'tool' | 'args'>): boolean {
  const [, name = '', pattern] = /^([^()]+)(?:\((.*)\))?$/s.exec(rule) ?? [];
  const isFamily = name.endsWith('__*') && tool.name.startsWith(name.slice(0, -1));
  if (name !== tool.name && ALIASES.get(name) !== tool.name && !isFamily) return false;
  if (pattern === undefined || pattern === '*') return true;
  if (!isRecord(args) || typeof args.command !== 'string') return tool.approvalScope?.(args as never) === pattern;
  const command = args.command.trim();
  if (command === pattern) return true;
  const prefix = /^(.+)[: ]\*$/.exec(pattern)?.[1];
  return prefix !== undefined && !SHELL_SYNTAX.test(command) && `${command} `.startsWith(`${prefix} `);
}
