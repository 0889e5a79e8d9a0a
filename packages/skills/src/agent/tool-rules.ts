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

type Call = Pick<CallContext, 'tool' | 'args'>;

/** For a rule that names this tool, the text in its parentheses, which is `*` if it has none. */
function patternFor(rule: string, { tool }: Call): string | undefined {
  const [, name = '', pattern = '*'] = /^([^()]+)(?:\((.*)\))?$/s.exec(rule) ?? [];
  const isFamily = name.endsWith('__*') && tool.name.startsWith(name.slice(0, -1));
  return name === tool.name || ALIASES.get(name) === tool.name || isFamily ? pattern : undefined;
}

/** Whether one entry of `disallowed-tools` forbids a call. In doubt it does. */
export function forbids(rule: string, call: Call): boolean {
  const pattern = patternFor(rule, call);
  if (pattern === undefined) return false;
  const { args } = call;
  if (!isRecord(args) || typeof args.command !== 'string') return true;
  const wordsOf = (text: string): string =>
    ` ${text
      .split(/[\s;&|<>`$(){}\\/"']+/)
      .filter(Boolean)
      .join(' ')} `;
  // Only what comes before a wildcard is compared, wherever it stands in a chain of commands.
  const [start = ''] = pattern.split(/:?\*/);
  const endsWithinWord = /(^|[^: ])\*/.test(pattern);
  return wordsOf(args.command).includes(endsWithinWord ? wordsOf(start).trimEnd() : wordsOf(start));
}

/** Whether one entry of `allowed-tools`, such as `Read` or `Bash(git log:*)`, covers a call. In doubt it does not. */
export function covers(rule: string, call: Call): boolean {
  const { tool, args } = call;
  const pattern = patternFor(rule, call);
  if (pattern === undefined || pattern === '*') return pattern === '*';
  if (!isRecord(args) || typeof args.command !== 'string') return tool.approvalScope?.(args as never) === pattern;
  const command = args.command.trim();
  if (command === pattern) return true;
  const prefix = /^(.+)[: ]\*$/.exec(pattern)?.[1];
  return prefix !== undefined && !SHELL_SYNTAX.test(command) && `${command} `.startsWith(`${prefix} `);
}
