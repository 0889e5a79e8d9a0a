import { AgentError } from '@x/agent-base';
import { createRedactor } from '@x/agent-base/kit';

/** A secret for one origin. `api.example.com` means HTTPS on its usual port; for any other, write the origin out. */
export type HttpCredential = { readonly host: string } & (
  | { readonly bearer: string }
  | { readonly username: string; readonly password: string }
  | { readonly header: string; readonly value: string }
);

export interface Keyring {
  readonly origins: readonly string[];
  headersFor(origin: string): Record<string, string>;
  /** Hides the secrets in what a server sends back. */
  redact(text: string): string;
}

export function createKeyring(credentials: readonly HttpCredential[]): Keyring {
  const keys = credentials.map((credential) => ({ origin: originOf(credential.host), ...headerOf(credential) }));
  const redactor = createRedactor({ secrets: keys.flatMap(({ value, parts }) => [value, ...parts]) });
  return {
    origins: [...new Set(keys.map(({ origin }) => origin))],
    headersFor: (origin) =>
      Object.fromEntries(keys.filter((key) => key.origin === origin).map(({ name, value }) => [name, value])),
    redact: redactor.text,
  };
}

function originOf(host: string): string {
  const text = /^https?:\/\//i.test(host) ? host : `https://${host}`;
  const url = host && !host.includes('*') && URL.canParse(text) ? new URL(text) : undefined;
  if (url && url.href === `${url.origin}/`) return url.origin;
  throw new AgentError('config', 'Each credential needs one exact `host`, such as api.example.com, with no path.');
}

function headerOf(credential: HttpCredential): { name: string; value: string; parts: string[] } {
  const need = (text: string | undefined, field: string): string => {
    // A token read from a file ends in a line break.
    if (typeof text === 'string' && /^[ -~]+$/.test(text.trim())) return text.trim();
    throw new AgentError('config', `The credential for ${credential.host} needs \`${field}\`, as one line of ASCII.`);
  };
  if ('bearer' in credential) {
    const token = need(credential.bearer, 'bearer');
    return { name: 'authorization', value: `Bearer ${token}`, parts: [token] };
  }
  if ('header' in credential) {
    return { name: need(credential.header, 'header').toLowerCase(), value: need(credential.value, 'value'), parts: [] };
  }
  const { host, username, password } = credential;
  if (typeof username !== 'string' || typeof password !== 'string' || username.includes(':')) {
    throw new AgentError(
      'config',
      `The credential for ${host} needs a \`username\` without a colon, and a \`password\`.`,
    );
  }
  const encoded = Buffer.from(`${username}:${password}`).toString('base64');
  // Some APIs take their key as the user name, with no password.
  return { name: 'authorization', value: `Basic ${encoded}`, parts: [encoded, password || username] };
}
