import { AgentError } from '@x/agent-base';
import type { HttpResponse } from '@x/tools-http';

/** What one origin's robots.txt says to one agent. */
export interface Robots {
  allows(url: URL): boolean;
  readonly crawlDelayMs: number;
}

/** RFC 9309 asks that at least 500 KiB be read. */
const MAX_BYTES = 512_000;
const MAX_ORIGINS = 100;
const KEEP_MS = 3_600_000;

/** Reads the response for `url` as RFC 9309 says: a missing file allows everything, and a failing server nothing. */
export async function readRobots(
  url: URL,
  { status, bytes, redirect }: HttpResponse,
  userAgent: string,
): Promise<Robots> {
  if (redirect) {
    throw new AgentError(
      'robots',
      `${url} redirects to ${redirect}, which was not followed. Ask for the page on that host.`,
    );
  }
  if (status >= 500 || status === 429) {
    throw new AgentError('robots', `${url} gives status ${status}, so the site's rules are unknown. Try later.`, {
      status,
    });
  }
  // Its types claim an ES default export, and it is CommonJS.
  type Parser = typeof import('robots-parser').default;
  const { default: parse } = (await import('robots-parser')) as unknown as { default: Parser };
  const rules = parse(url.href, status < 300 ? new TextDecoder().decode(bytes.subarray(0, MAX_BYTES)) : '');
  return {
    allows: (page) => rules.isAllowed(page.href, userAgent) === true,
    crawlDelayMs: (rules.getCrawlDelay(userAgent) ?? 0) * 1000,
  };
}

/** Keeps the rules of recent origins for an hour. Calls made at once share one fetch, and a failure is not kept. */
export function robotsCache(): (origin: string, fetch: () => Promise<Robots>) => Promise<Robots> {
  const kept = new Map<string, { readonly robots: Promise<Robots>; readonly until: number }>();
  return (origin, fetch) => {
    const found = kept.get(origin);
    if (found && found.until > Date.now()) return found.robots;
    kept.delete(origin);
    if (kept.size >= MAX_ORIGINS) kept.delete(kept.keys().next().value as string);
    const robots = fetch();
    kept.set(origin, { robots, until: Date.now() + KEEP_MS });
    robots.catch(() => kept.delete(origin));
    return robots;
  };
}
