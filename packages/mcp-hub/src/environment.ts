/** Without these, `npx`, `uvx` and a server's own requests fail behind a company's proxy. None turns a check off. */
const NETWORK_SETTING = new RegExp(
  `^(?:${[
    '(?:HTTPS?|ALL|NO)_PROXY',
    'SSL_CERT_(?:FILE|DIR)',
    'NODE_(?:EXTRA_CA_CERTS|USE_SYSTEM_CA|USE_ENV_PROXY)',
    'NPM_CONFIG_(?:CAFILE|PROXY|HTTPS_PROXY|NOPROXY)',
    '(?:REQUESTS|CURL|AWS)_CA_BUNDLE',
    'PIP_(?:CERT|PROXY)',
    'UV_(?:NATIVE_TLS|SYSTEM_CERTS)',
    'DENO_(?:CERT|TLS_CA_STORE)',
    'GIT_SSL_CA(?:INFO|PATH)',
    'GRPC_DEFAULT_SSL_ROOTS_FILE_PATH',
  ].join('|')})$`,
  'i',
);

/**
 * The host's certificate and proxy settings, without those that a server's `own` variables set. Letter case is ignored,
 * since an inherited `https_proxy` would otherwise win over the server's `HTTPS_PROXY`.
 */
export function networkSettings(own: Readonly<Record<string, string>> = {}): Record<string, string> {
  const overridden = new Set(Object.keys(own).map((name) => name.toUpperCase()));
  const inherited = Object.entries(process.env).filter(
    ([name]) => NETWORK_SETTING.test(name) && !overridden.has(name.toUpperCase()),
  );
  return Object.fromEntries(inherited) as Record<string, string>;
}
