import { familiesOf } from '../view/family.js';
import type { SentRequest } from '../view/sent-request.js';
import { SessionView } from '../view/session-view.js';
import type { Detail, Embedded, TimelineUpdate, Transcript } from '../view/shapes.js';

/** Where a session's page gets its data: the server, or the file itself. */
interface Source {
  timeline(session: string, since?: string): Promise<TimelineUpdate>;
  detail(session: string, key: string): Promise<Detail>;
  transcript(session: string, limit: number, path?: string): Promise<Transcript>;
  request(session: string, key: string, limit: number): Promise<SentRequest | null>;
}

/** Set in an offline file. */
export const embedded: Embedded | null = JSON.parse(document.getElementById('data')?.textContent ?? 'null');
export const families = familiesOf(embedded?.logs ?? []);

async function call<T>(path: string, body?: object): Promise<T> {
  const authorization = `Bearer ${new URLSearchParams(location.search).get('token')}`;
  const response = await fetch(`/api/${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { authorization, 'content-type': 'application/json' },
    body: body && JSON.stringify(body),
    // With no referrer at all, a browser sends `Origin: null`. This policy still leaves the token out.
    referrerPolicy: 'strict-origin',
  }).catch(() => {
    throw new Error('The studio does not answer. Is the command still running?');
  });
  if (response.ok) return response.json();
  throw new Error(response.status === 403 ? await response.text() : (await response.json()).error);
}

export function get<T>(name: string, query: Record<string, string | number | undefined> = {}): Promise<T> {
  const given = Object.entries(query).flatMap(([key, value]) =>
    value === undefined || value === '' ? [] : [[key, String(value)]],
  );
  return call(`${name}?${new URLSearchParams(given)}`);
}

/** Changes something, and has every view ask again. */
export function post(name: string, body: object): Promise<{ session: string }> {
  return call<{ session: string }>(name, body).finally(() => dispatchEvent(new Event('refresh')));
}

const views = new Map<string, SessionView>();

export function offlineView(session: string): SessionView {
  const family = families.find(([{ id }]) => id === session);
  if (!family) throw new Error(`This file has no session "${session}".`);
  const view = views.get(session) ?? new SessionView(family);
  views.set(session, view);
  return view;
}

export const source: Source = embedded
  ? {
      timeline: async (session) => ({ ...offlineView(session).timeline(), version: '', keep: 0 }),
      detail: async (session, key) => offlineView(session).detail(key),
      transcript: async (session, limit, path) => offlineView(session).transcript(limit, path),
      request: async (session, key, limit) => offlineView(session).request(key, limit, embedded.sharedTools),
    }
  : {
      timeline: (session, since) => get('timeline', { session, since }),
      detail: (session, key) => get('detail', { session, key }),
      transcript: (session, limit, path) => get('transcript', { session, limit, path }),
      request: (session, key, limit) => get('request', { session, key, limit }),
    };

export function download(name: string, value: unknown): void {
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(value, null, 2)}\n`], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
