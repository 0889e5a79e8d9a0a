/** Why a listing or a search left something out. */
export type OmissionReason =
  'hidden' | 'ignored' | 'extension' | 'link' | 'unreadable' | 'binary' | 'encoding' | 'utf16';

/** Files that a listing or a search left out for one reason. */
export interface FileOmission {
  readonly reason: OmissionReason;
  readonly count: number;
  /** The ten nearest to the root. */
  readonly paths: readonly string[];
}

const MAX_NAMED = 10;

/** Collects what one listing or search leaves out. */
export class Omissions {
  readonly #paths = new Map<OmissionReason, Set<string>>();
  /** How many files passed the filter of a search. */
  searched?: number;

  add(reason: OmissionReason, path: string): void {
    this.#paths.set(reason, (this.#paths.get(reason) ?? new Set<string>()).add(path));
  }

  has(reason: OmissionReason, path: string): boolean {
    return this.#paths.get(reason)?.has(path) ?? false;
  }

  list(): FileOmission[] {
    const depth = (path: string): number => path.replace(/\/$/, '').split('/').length;
    return [...this.#paths]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([reason, all]) => {
        const ranked = [...all].sort().map((path) => ({ path, depth: depth(path) }));
        const paths = ranked
          .sort((a, b) => a.depth - b.depth)
          .slice(0, MAX_NAMED)
          .map(({ path }) => path);
        return { reason, count: all.size, paths };
      });
  }
}
