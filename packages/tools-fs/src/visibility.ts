/** Names that are hidden unless `hidden` says otherwise. `*` is a wildcard, and `!` makes an exception. */
export const DEFAULT_HIDDEN_FILES: readonly string[] = [
  ...['.env', '.env.*', '*.env', '.envrc', '.dev.vars', '!.env.example', '!.env.sample', '!.env.template'],
  ...['*.pem', '*.key', '*.p8', '*.p12', '*.pfx', '*.ppk', '*.jks', '*.keystore'],
  ...['id_rsa*', 'id_dsa*', 'id_ecdsa*', 'id_ed25519*', '.ssh', '.gnupg', '.aws', '.kube'],
  ...['.npmrc', '.pypirc', '.netrc', '.pgpass', '.git-credentials'],
  // Its config holds tokens, and a write to its hooks runs code.
  '.git',
];

/** Which paths the tools may touch. Paths are relative to the root, with `/` between names. */
export interface Visibility {
  isHidden(path: string): boolean;
  hasAllowedExtension(path: string): boolean;
  readonly extensions: readonly string[] | undefined;
}

export function visibility(hidden: readonly string[], allowed: readonly string[] | undefined): Visibility {
  const hides = anyOf(hidden.filter((pattern) => !pattern.startsWith('!')));
  const spares = anyOf(hidden.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1)));
  const extensions = allowed?.map((extension) => extension.toLowerCase().replace(/^\*?\.?/, '.'));
  return {
    isHidden: (path) => path.split('/').some((name) => name !== '.' && hides.test(name) && !spares.test(name)),
    hasAllowedExtension: (path) => extensions?.some((extension) => path.toLowerCase().endsWith(extension)) ?? true,
    extensions,
  };
}

/** Ignores letter case, as the file systems of macOS and Windows do. */
function anyOf(patterns: readonly string[]): RegExp {
  const sources = patterns.map((pattern) => pattern.replace(/[.+?^${}()|[\]\\]/g, '\\$&').replaceAll('*', '.*'));
  return new RegExp(`^(?:${sources.join('|')})$`, 'is');
}
