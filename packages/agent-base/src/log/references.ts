import type { Entry } from './entry.js';
import type { LoadedEntries } from './loaded.js';

/** A value in a saved state: itself, or its path in the log, such as `12.content`, so that it is stored once. */
export type Ref<T extends object> = T | string;
export type ToRef = <T extends object>(value: T) => Ref<T>;
export type FromRef = <T extends object>(ref: Ref<T>) => T;

/** Refers to these entries, their content and their calls. `first` is the position of the first. */
export function referTo(entries: readonly Entry[], first: number): ToRef {
  const paths = new Map<object, string>();
  for (const [index, entry] of entries.entries()) {
    const position = first + index;
    paths.set(entry, `${position}`);
    if (entry.type === 'call') paths.set(entry.call, `${position}.call`);
    if (!('content' in entry && entry.content)) continue;
    paths.set(entry.content, `${position}.content`);
    for (const [at, part] of entry.content.entries()) paths.set(part, `${position}.content.${at}`);
  }
  return (value) => paths.get(value) ?? value;
}

/** Follows references. It throws if one leads nowhere. */
export function lookUpIn(loaded: LoadedEntries): FromRef {
  return <T extends object>(ref: Ref<T>) => {
    if (typeof ref !== 'string') return ref;
    const [position, ...path] = ref.split('.');
    const found = path.reduce<unknown>((value, key) => Object(value)[key], loaded.at(Number(position)));
    if (!found) throw new RangeError(`The log has nothing at ${ref}.`);
    return found as T;
  };
}
