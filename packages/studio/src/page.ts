import { readFile } from 'node:fs/promises';
import type { Entry, SessionStore } from '@x/agent-base';
import { checkOptions } from '@x/agent-base/kit';
import { readSharedTools } from '@x/sessions/requests';
import { readFamily, withPrices } from './logs.js';
import { type Mask, redactors } from './redact.js';
import type { Embedded, SessionLog } from './view/shapes.js';
import { FORK_NOTE } from './view/step.js';

/** Options of `renderSession` and `renderSessions`. */
export interface PageOptions {
  /** The heading of the list, on a page of several sessions. */
  readonly title?: string | undefined;
  /** Hides known secrets in a text. Whatever looks like a secret is hidden in any case. */
  readonly mask?: Mask | undefined;
  /** From `readSharedTools`, for logs that refer to lists of tools in their store. */
  readonly sharedTools?: Embedded['sharedTools'];
}

/** One offline HTML page about a stored session and its children. Rejects with `unknown_session` if there is none. */
export async function renderSession(store: SessionStore, session: string, options?: PageOptions): Promise<string> {
  const logs = await readFamily(store, session);
  const sharedTools = await readSharedTools(
    store,
    logs.flatMap(({ entries }) => entries),
  );
  return renderSessions(logs, { ...options, sharedTools });
}

/** One offline HTML page about any number of logs, children's among them. `sessionLink` opens one of them. */
export async function renderSessions(logs: readonly SessionLog[], options: PageOptions = {}): Promise<string> {
  checkOptions('renderSessions()', options, ['title', 'mask', 'sharedTools']);
  const redact = redactors(options.mask);
  const shown = logs.map(async ({ id, title, isDriven, entries }) => ({
    id,
    isDriven,
    title: redact.value(title),
    entries: redact.entry(await withPrices(entries.map(withoutHidden))),
  }));
  return appPage({
    ...redact.value({ title: options.title, sharedTools: options.sharedTools }),
    logs: await Promise.all(shown),
  });
}

/** A file is passed around, so it holds no more than the page shows: no middleware's state, and no queued message. */
function withoutHidden(entry: Entry): Entry {
  if (entry.type === 'queued-run') return { ...entry, content: entry.content && [] };
  // In format 1, this note names a child's parent.
  const isShown = entry.type !== 'note' || entry.key === FORK_NOTE || entry.key === 'multi-agent.turn';
  return isShown ? entry : { ...entry, value: undefined };
}

/** The whole app in one file. With data it may connect to nothing, and without, only to its own server. */
export async function appPage(data?: Embedded): Promise<string> {
  const read = (name: string) => readFile(new URL(`../dist/web/${name}`, import.meta.url), 'utf8');
  const [script, style] = await Promise.all([read('app.js'), read('style.css')]);
  const { createHash } = process.getBuiltinModule('node:crypto');
  const allow = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  const policy = [
    "default-src 'none'",
    `script-src ${allow(script)}`,
    `style-src ${allow(style)}`,
    'img-src data:',
    `connect-src ${data ? "'none'" : "'self'"}`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  // With no `<` in it, no text can end the element.
  const json = JSON.stringify(data ?? null).replaceAll('<', '\\u003c');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>agent-works</title>
<link rel="icon" href="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Cpath d='M2 3h7M5 8h9M3 13h6' stroke='%235b5bd6' stroke-width='3' stroke-linecap='round'/%3E%3C/svg%3E">
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
<script type="application/json" id="data">${json}</script>
<script>${script}</script>
</body>
</html>
`;
}
