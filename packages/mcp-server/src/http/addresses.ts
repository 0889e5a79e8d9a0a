import { AgentError } from '@x/agent-base';
import ipaddr from 'ipaddr.js';

export type Address = ipaddr.IPv4 | ipaddr.IPv6;
export type Range = readonly [network: Address, bits: number];

export const LOOPBACK = ['127.0.0.0/8', '::1'];
/** The bits in front of the IPv4 address in `::ffff:a.b.c.d`. */
const MAPPED_PREFIX = 96;

/** An IPv4-mapped address comes back as IPv4. Octal, hex and short forms are refused, since readers disagree on them. */
export function parseAddress(text: string): Address | undefined {
  if (text.includes(':')) return ipaddr.IPv6.isValid(text) ? ipaddr.process(text) : undefined;
  return ipaddr.IPv4.isValidFourPartDecimal(text) ? ipaddr.IPv4.parse(text) : undefined;
}

/** Reads a CIDR range, or one address as a range of one. */
export function parseRange(text: string): Range {
  const [, host = '', length] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(String(text).trim()) ?? [];
  const network = parseAddress(host);
  const size = network?.kind() === 'ipv4' ? 32 : 128;
  const bits = length === undefined ? size : Number(length) - (size === 32 && host.includes(':') ? MAPPED_PREFIX : 0);
  if (!network || bits < 0 || bits > size) {
    const forms = '192.168.1.7, 10.0.0.0/8 or fd00::/8';
    throw new AgentError('config', `${JSON.stringify(text)} is not an IP address or range. Write it like ${forms}.`);
  }
  return [network, bits];
}

export function isWithin(address: Address | undefined, ranges: readonly Range[]): boolean {
  return ranges.some(([network, bits]) => address?.kind() === network.kind() && address.match(network, bits));
}

/** The nearest hop that is not a trusted proxy. That hop could forge anything to its left in `X-Forwarded-For`. */
export function clientAddress(
  socket: string | undefined,
  forwardedFor: string | undefined,
  proxies: readonly Range[],
): Address | undefined {
  let address = parseAddress(socket ?? '');
  const hops = forwardedFor?.split(',') ?? [];
  while (hops.length > 0 && isWithin(address, proxies)) {
    const hop = (hops.pop() as string).trim();
    // Some proxies add the port.
    address = parseAddress(hop.replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2'));
  }
  return address;
}
