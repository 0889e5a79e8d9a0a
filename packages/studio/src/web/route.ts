import { useLayoutEffect, useState } from 'preact/hooks';

/** The fragment of the address, as in `#/sessions/ID?step=0-4`. All of a view's state is there, so it can be linked to. */
export interface Route {
  readonly page: string;
  readonly id?: string;
  readonly query: Readonly<Record<string, string | undefined>>;
}

function current(): Route {
  const [, page = '', id, query] = /^#\/([^/?]*)(?:\/([^?]*))?(?:\?(.*))?$/.exec(location.hash) ?? [];
  // Unlike `decodeURIComponent`, this does not throw on an address that was cut short.
  const decoded = id && new URLSearchParams(`id=${id}`).get('id');
  return { page, id: decoded || undefined, query: Object.fromEntries(new URLSearchParams(query)) };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(current);
  useLayoutEffect(() => {
    const update = () => setRoute(current());
    addEventListener('hashchange', update);
    return () => removeEventListener('hashchange', update);
  }, []);
  return route;
}

/** The current address with some of its query changed. */
export function linkWith(changes: Route['query']): string {
  const fields = Object.entries({ ...current().query, ...changes }).filter(
    (field): field is [string, string] => !!field[1],
  );
  const path = location.hash.split('?')[0] || '#/';
  return fields.length > 0 ? `${path}?${new URLSearchParams(fields)}` : path;
}

/** Changes the query with no new entry in the history. */
export function setQuery(changes: Route['query']): void {
  location.replace(location.href.replace(/#.*|$/, () => linkWith(changes)));
  // The browser's own event comes later, and a field that is typed in must not lag behind.
  dispatchEvent(new Event('hashchange'));
}
