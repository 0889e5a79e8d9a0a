import { AgentError } from '../../error.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** A proxy that the environment names. */
export interface ProxyServer {
  /** Without credentials. */
  readonly url: URL;
  /** What the proxy itself is sent. */
  readonly headers: Readonly<Record<string, string>>;
  readonly secrets: readonly string[];
}

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|::1)$/;

/** A URL's host as sockets take it: an IPv6 address has no brackets. */
export function hostnameOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '');
}

/** A URL's port, also where it is the default. */
export function portOf(url: URL): string {
  return url.port || (url.protocol === 'https:' ? '443' : '80');
}

/** The proxy for an address, by `https_proxy`, `http_proxy` and `no_proxy`. As in curl, lower case comes first. */
export function proxyFor(target: URL, env: Environment): ProxyServer | undefined {
  const read = (name: string): string => env[name]?.trim() || env[name.toUpperCase()]?.trim() || '';
  const variable = target.protocol === 'https:' ? 'https_proxy' : 'http_proxy';
  const given = read(variable);
  const exceptions = read('no_proxy')
    .toLowerCase()
    .split(/[\s,;]+/);
  if (!given || exceptions.some((exception) => covers(exception, target))) return undefined;

  const address = given.includes('://') ? given : `http://${given}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  const isUsable = url && /^https?:$/.test(url.protocol);
  // A proxy on another machine cannot reach a model on this one, and must not see its prompts.
  if (LOOPBACK.test(hostnameOf(target)) && !(isUsable && LOOPBACK.test(hostnameOf(url)))) return undefined;
  if (!isUsable) {
    const fix = `Give one such as http://proxy:3128, or list ${target.hostname} in NO_PROXY.`;
    throw new AgentError('config', `${variable.toUpperCase()} is not an http or https address. ${fix}`);
  }
  if (!url.username && !url.password) return { url, headers: {}, secrets: [] };
  const { unescape: decode } = process.getBuiltinModule('node:querystring');
  const token = Buffer.from(decode(`${url.username}:${url.password}`)).toString('base64');
  const secrets = [token, decode(url.password)];
  return { url: new URL(url.origin), headers: { 'proxy-authorization': `Basic ${token}` }, secrets };
}

/** Whether one entry of `no_proxy` names an address: `*`, a host or domain with or without a port, or a subnet. */
function covers(entry: string, target: URL): boolean {
  const { BlockList, isIP } = process.getBuiltinModule('node:net');
  const host = hostnameOf(target).replace(/\.$/, '');
  const [, network = '', bits] = /^(.+)\/(\d+)$/.exec(entry) ?? [];
  if (bits) {
    const version = isIP(network);
    if (!version || version !== isIP(host) || Number(bits) > (version === 4 ? 32 : 128)) return false;
    const family = version === 4 ? 'ipv4' : 'ipv6';
    const subnet = new BlockList();
    subnet.addSubnet(network, Number(bits), family);
    return subnet.check(host, family);
  }
  const [, name = entry, port] = (isIP(entry) ? undefined : /^(.+):(\d+)$/.exec(entry)) ?? [];
  if (port && port !== portOf(target)) return false;
  const domain = name.replace(/^\*?\.|^\[|\]$|\.$/g, '');
  return name === '*' || (domain !== '' && (host === domain || (!isIP(host) && host.endsWith(`.${domain}`))));
}
