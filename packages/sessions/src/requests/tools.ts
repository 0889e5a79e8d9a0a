import type { Entry, EntryOf, SessionStore, ToolSpec } from '@x/agent-base';

/** A tool as a request offered it. Where the log lacks its definition, it has only a name. */
export type RebuiltTool = Pick<ToolSpec, 'name'> & Partial<ToolSpec>;

/** The tool definitions that are stored once for many sessions, by the id of their record. Plain JSON. */
export type SharedTools = Readonly<Record<string, readonly ToolSpec[]>>;

/** Reads the shared tool definitions that some entries refer to, for `rebuildRequest` and `explainRequest`. */
export async function readSharedTools(
  store: Pick<SessionStore, 'read'>,
  entries: readonly Entry[],
): Promise<SharedTools> {
  const shared: Record<string, readonly ToolSpec[]> = {};
  for (const id of new Set(entries.flatMap((entry) => (entry.type === 'setup' && entry.shared) || []))) {
    const setup = (await store.read(id)).find((entry) => entry.type === 'setup');
    if (setup?.definitions) shared[id] = setup.definitions;
  }
  return shared;
}

/** The tools of the last of `setups`. Each setup defines only the tools that are new or changed. */
export function toolsOf(setups: readonly EntryOf<'setup'>[], shared: SharedTools): RebuiltTool[] {
  const last = setups.at(-1);
  const specs = last?.shared ? (shared[last.shared] ?? []) : setups.flatMap((setup) => setup.definitions ?? []);
  const byName = new Map(specs.map((spec) => [spec.name, spec]));
  return last?.tools.map((name) => byName.get(name) ?? { name }) ?? [];
}
