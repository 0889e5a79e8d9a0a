import { AgentError } from '@x/agent-base';
import type { Range } from './addresses.js';

/** One accepted `Authorization` header. */
export interface Credential {
  readonly scheme: 'Bearer' | 'Basic';
  /** What follows the scheme. */
  readonly value: string;
  readonly user: string | undefined;
  /** The token or password, to keep out of what clients are sent. */
  readonly secret: string;
}

/** All that a builder has collected about who may connect over HTTP. */
export interface Access {
  readonly ranges: Range[];
  readonly proxies: Range[];
  readonly hosts: string[];
  readonly origins: string[];
  readonly credentials: Credential[];
}

export function bearer(token: string | undefined, user: string | undefined): Credential {
  // One read from a file ends in a newline, which no header can carry.
  const value = token?.trim() ?? '';
  if (!/^[\x21-\x7e]+$/.test(value)) {
    throw new AgentError('config', 'A bearer token must be ASCII text without spaces, and not empty. Is it set?');
  }
  return { scheme: 'Bearer', value, user, secret: value };
}

export function basic(user: string, password: string | undefined): Credential {
  if (!user || user.includes(':') || !password) {
    throw new AgentError('config', 'Basic authentication needs a user name without ":", and a password. Are they set?');
  }
  return { scheme: 'Basic', value: Buffer.from(`${user}:${password}`).toString('base64'), user, secret: password };
}

export function parseHost(host: string): string {
  if (host && !/[/*@]/.test(host) && URL.canParse(`http://${host}`)) return new URL(`http://${host}`).hostname;
  throw new AgentError('config', `${JSON.stringify(host)} is not a host name. Write it like mcp.example.com.`);
}

export function parseOrigin(origin: string): string {
  const url = URL.canParse(origin) ? new URL(origin) : undefined;
  if (url?.host && !url.host.includes('*')) return `${url.protocol}//${url.host}`;
  throw new AgentError('config', `${JSON.stringify(origin)} is not an origin. Write it like https://app.example.com.`);
}
