import { AgentError, cutText, messageOf } from '@x/agent-base';
import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** Where requests may go. A request must pass all of them. */
export interface HttpRules {
  /** Only these domains. `example.com` includes its subdomains, and `*.example.com` is only those. Default: any. */
  readonly allowDomains?: readonly string[];
  /** Never these domains, even if they are allowed. */
  readonly blockDomains?: readonly string[];
  /** Addresses that may be reached although they are not public, such as `127.0.0.1` or `10.0.0.0/8`. */
  readonly allowAddresses?: readonly string[];
  /** Gives the addresses of a name. Default: the system's resolver. */
  readonly resolve?: (hostname: string) => Promise<readonly string[]>;
}

export interface Gate {
  /** Parses a URL, and throws unless the rules allow it. It sends nothing. */
  checkUrl(url: string | URL): URL;
  /** The addresses of a name that the rules allow. Throws if there is none. */
  resolve(hostname: string): Promise<string[]>;
}

const MAX_URL = 16_384;

/** Whether an IP address belongs to the public internet. */
export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  if (address.kind() === 'ipv4') return address.range() === 'unicast';
  // On a network without IPv4, its hosts appear under this prefix.
  if (within(address, ipaddr.parseCIDR('64:ff9b::/96')))
    return isPublicAddress(address.toByteArray().slice(12).join('.'));
  // ipaddr.js calls whatever it has no name for unicast, `::127.0.0.1` included.
  return address.range() === 'unicast' && within(address, ipaddr.parseCIDR('2000::/3'));
}

/** Whether a URL names this machine outright: as `localhost`, or by a loopback address. */
export function isLocalhostUrl(url: string): boolean {
  const host = URL.canParse(url) ? hostOf(new URL(url)) : '';
  return host === 'localhost' || (ipaddr.isValid(host) && ipaddr.process(host).range() === 'loopback');
}

export function createGate({
  allowDomains,
  blockDomains = [],
  allowAddresses = [],
  resolve = systemResolve,
}: HttpRules): Gate {
  const allowed = allowDomains && listOf('allowDomains', allowDomains, domainMatcher);
  const blocked = listOf('blockDomains', blockDomains, domainMatcher);
  const ranges = listOf('allowAddresses', allowAddresses, rangeOf);
  const mayReach = (address: string): boolean =>
    isPublicAddress(address) || ranges.some((range) => within(ipaddr.process(address), range));
  const notPublic = (host: string): AgentError =>
    new AgentError(
      'blocked',
      `${host} is not on the public internet. Only the application can allow it, with allowAddresses.`,
    );

  return {
    checkUrl(given) {
      const url = parseUrl(String(given));
      const host = hostOf(url);
      if (blocked.some((matches) => matches(host))) {
        throw new AgentError('blocked', `The application blocks ${host}. Use another source.`);
      }
      if (allowed && !allowed.some((matches) => matches(host))) {
        throw new AgentError(
          'blocked',
          `${host} is not allowed. The allowed domains are: ${allowDomains.join(', ') || 'none'}.`,
        );
      }
      // A literal address is never looked up, so this is its only check.
      if (ipaddr.isValid(host) && !mayReach(host)) throw notPublic(host);
      return url;
    },
    async resolve(hostname) {
      const addresses = (await resolve(hostname)).filter((address) => ipaddr.isValid(address));
      if (addresses.length === 0) throw new AgentError('connection', `${hostname} has no address. Check the URL.`);
      const reachable = addresses.filter(mayReach);
      if (reachable.length === 0) throw notPublic(hostname);
      return reachable.map((address) => ipaddr.process(address).toString());
    },
  };
}

function parseUrl(text: string): URL {
  if (text.length > MAX_URL) throw new AgentError('too_large', `The URL is over ${MAX_URL} characters. Shorten it.`);
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new AgentError(
      'invalid_input',
      `"${cutText(text, 200)}" is not a whole URL that begins with https:// or http://.`,
    );
  }
  if (url.username || url.password) {
    throw new AgentError('invalid_input', `Leave out the user name and password before "@${url.host}".`);
  }
  return url;
}

/** One spelling for each host. `URL` has already dealt with case, Unicode and the many forms of IPv4. */
function hostOf({ hostname }: URL): string {
  return hostname.startsWith('[')
    ? ipaddr.process(hostname.slice(1, -1)).toString()
    : hostname.replace(/(?<!\.)\.+$/, '');
}

function domainMatcher(entry: string): (host: string) => boolean {
  const name = entry.replace(/^\*?\./, '');
  const isV6 = ipaddr.IPv6.isValid(name);
  if (!isV6 && /[/:@*?#\s]/.test(name)) throw new Error('Give a bare domain, such as example.com');
  const domain = hostOf(new URL(`http://${isV6 ? `[${name}]` : name}`));
  return (host) => host.endsWith(`.${domain}`) || (host === domain && !entry.startsWith('*'));
}

function rangeOf(entry: string): [Address, number] {
  if (entry.includes('/')) return ipaddr.parseCIDR(entry);
  const address = ipaddr.process(entry);
  return [address, address.kind() === 'ipv4' ? 32 : 128];
}

function within(address: Address, range: [Address, number]): boolean {
  return address.kind() === range[0].kind() && address.match(range);
}

/** A rule that cannot be read is an error, since ignoring it would let through what it was meant to stop. */
function listOf<T>(option: string, entries: readonly string[], read: (entry: string) => T): T[] {
  if (!Array.isArray(entries)) throw new AgentError('config', `${option} must be a list.`);
  return entries.map((entry) => {
    try {
      return read(entry.trim());
    } catch (cause) {
      throw new AgentError('config', `Correct ${JSON.stringify(entry)} in ${option}. ${messageOf(cause)}.`, { cause });
    }
  });
}

async function systemResolve(hostname: string): Promise<string[]> {
  const { lookup } = await import('node:dns/promises');
  return (await lookup(hostname, { all: true })).map(({ address }) => address);
}
