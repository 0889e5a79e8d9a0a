import { checkRange, isRecord, MAX_TIMER_MS } from '@x/agent-base';
import { checkOptions } from '@x/agent-base/kit';
import type { McpHubOptions, McpServerConfig } from './options.js';

const DURATIONS = ['timeoutMs', 'connectTimeoutMs', 'startupWaitMs', 'reconnectDelayMs'] as const;
const OPTIONS = [...DURATIONS, 'allow', 'trusted', 'instructions', 'onElicit', 'onStatus', 'oauth', 'clientInfo'];

/** The options of a hub, with every duration filled in. */
export type Settings = McpHubOptions &
  Record<(typeof DURATIONS)[number], number> &
  Required<Pick<McpHubOptions, 'clientInfo'>>;

export function settingsOf(options: McpHubOptions): Settings {
  checkOptions('McpHub', options, OPTIONS);
  const settings = { timeoutMs: 60_000, connectTimeoutMs: 60_000, startupWaitMs: 10_000, reconnectDelayMs: 500 };
  for (const name of DURATIONS) {
    const value = options[name] ?? settings[name];
    checkRange({ [name]: value }, name === 'startupWaitMs' ? 0 : 1);
    settings[name] = Math.min(value, MAX_TIMER_MS);
  }
  return { ...options, ...settings, clientInfo: options.clientInfo ?? { name: 'agent-works', version: '1' } };
}

/** What is wrong with a server's config. It quotes no value, since any may be a secret. */
export function problemWith(config: McpServerConfig): string | undefined {
  if (!isRecord(config) || 'command' in config === 'url' in config)
    return 'A server needs either a `command` or a `url`.';
  if (config.timeoutMs !== undefined && !(config.timeoutMs > 0)) return '`timeoutMs` must be above zero.';
  const local = 'command' in config;
  for (const [name, value] of Object.entries((local ? config.env : config.headers) ?? {})) {
    if (typeof value !== 'string') return `The value of ${name} must be text. Is a variable not set?`;
    if (!local && !isHeader(name, value)) return `The header ${name} must be one line of plain ASCII.`;
  }
  if (local) {
    if (typeof config.command !== 'string' || config.command === '') return '`command` must name a program.';
    const { args = [] } = config;
    return Array.isArray(args) && args.every((arg) => typeof arg === 'string')
      ? undefined
      : '`args` must be a list of strings.';
  }
  const isHttp = typeof config.url === 'string' && /^https?:\/\//i.test(config.url) && URL.canParse(config.url);
  return isHttp ? undefined : '`url` must be a URL that begins with http:// or https://.';
}

/** Stricter than HTTP, which lets through the no-break space that comes with a pasted key. */
function isHeader(name: string, value: string): boolean {
  return /^[\w!#$%&'*+.^`|~-]+$/.test(name) && /^[\t -~]*$/.test(value.replace(/\r?\n$/, ''));
}
