import { isSecretFile } from '@x/agent-base/kit';

/** In `hidden`, stands for every file that usually holds secrets, with its copies and backups. */
const SECRETS = '<secrets>';

/** What is hidden unless `hidden` says otherwise. `.git` has tokens in its config, and a write to its hooks runs code. */
export const DEFAULT_HIDDEN_FILES: readonly string[] = [SECRETS, '.git'];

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
  const hidesSecrets = hidden.includes(SECRETS);
  // Paths come directory by directory, so one remembered answer saves most of the work of a long listing.
  let last = { directory: '', isHidden: false };

  function isHidden(path: string): boolean {
    if (path === '.' || path === '') return false;
    const cut = path.lastIndexOf('/');
    const [directory, name] = [path.slice(0, Math.max(0, cut)), path.slice(cut + 1)];
    if (last.directory !== directory) last = { directory, isHidden: isHidden(directory) };
    if (last.isHidden) return true;
    if (spares.test(name)) return false;
    // The directory's name tells for some files, such as `.docker/config.json`.
    const parent = directory.slice(directory.lastIndexOf('/') + 1);
    return hides.test(name) || (hidesSecrets && isSecretFile(spares.test(parent) ? name : `${parent}/${name}`));
  }

  return {
    isHidden,
    hasAllowedExtension: (path) => extensions?.some((extension) => path.toLowerCase().endsWith(extension)) ?? true,
    extensions,
  };
}

/** Ignores letter case, as the file systems of macOS and Windows do. */
function anyOf(patterns: readonly string[]): RegExp {
  const sources = patterns.map((pattern) => pattern.replace(/[.+?^${}()|[\]\\]/g, '\\$&').replaceAll('*', '.*'));
  return new RegExp(`^(?:${sources.join('|')})$`, 'is');
}
