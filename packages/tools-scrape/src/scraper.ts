import { AgentError, abortable, checkRange } from '@x/agent-base';
import { retryAfterMs } from '@x/agent-base/kit';
import {
  createHttpClient,
  type HttpClient,
  type HttpClientOptions,
  type HttpRequest,
  type HttpResponse,
} from '@x/tools-http';
import { createPacer } from './pace.js';
import type { SelectorMatches } from './page.js';
import { type Robots, readRobots, robotsCache } from './robots.js';

/** Options of `createScraper`. */
export interface ScraperOptions extends HttpClientOptions {
  /** The least time between two requests to one host. Default 1,000. */
  readonly intervalMs?: number;
  /** How long a call may wait for its turns and for `Retry-After`. Default 60,000. */
  readonly maxWaitMs?: number;
  /** The time for parsing and converting one page. Default 10,000. */
  readonly parseTimeoutMs?: number;
  /** The most matches given for one selector. Default 200. */
  readonly maxMatches?: number;
  /** Default true. */
  readonly obeyRobots?: boolean;
}

/** One page to read. */
export interface ScrapeRequest extends Pick<HttpRequest, 'url' | 'signal' | 'follow'> {
  /** CSS selectors. Without any, the whole page is given as Markdown. */
  readonly selectors?: readonly string[];
}

/** What a page holds: `markdown`, or with selectors, `matches`. */
export interface ScrapedPage {
  /** After redirects. */
  readonly url: string;
  readonly status: number;
  readonly title?: string;
  /** For text that is not HTML, the text itself. */
  readonly markdown?: string;
  readonly matches?: readonly SelectorMatches[];
  /** What may be missing or garbled: the page needs scripts, has hidden text, or is in an unknown charset. */
  readonly note?: string;
}

/** Reads pages politely. Its calls share one pace for each host. */
export interface Scraper {
  scrape(request: ScrapeRequest): Promise<ScrapedPage>;
  /** The client that it sends through. */
  readonly client: HttpClient;
}

const RETRIES = 2;
const MAX_SELECTORS = 50;
const ACCEPT = 'text/html, application/xhtml+xml, text/*;q=0.9, */*;q=0.5';

/** A scraper under the rules of `@x/tools-http`. */
export function createScraper(options: ScraperOptions = {}): Scraper {
  const {
    intervalMs = 1000,
    maxWaitMs = 60_000,
    parseTimeoutMs = 10_000,
    maxMatches = 200,
    obeyRobots = true,
  } = options;
  checkRange({ intervalMs, maxWaitMs }, 0);
  checkRange({ maxMatches, parseTimeoutMs }, 1);
  const client = createHttpClient(options);
  const { takeTurn, holdOff } = createPacer(intervalMs);
  const cachedRobots = robotsCache();

  async function fetchPolitely(request: HttpRequest, checksRobots: boolean): Promise<HttpResponse> {
    const { signal, follow } = request;
    const deadline = performance.now() + maxWaitMs;
    const beforeSend = async (url: URL): Promise<void> => {
      const robots = checksRobots ? await abortable(robotsOf(url, follow), signal) : undefined;
      if (robots && !robots.allows(url)) {
        throw new AgentError('robots', `The robots.txt of ${url.host} forbids reading this page. Use another source.`);
      }
      await takeTurn(url.hostname, deadline, signal);
      if (robots) holdOff(url.hostname, robots.crawlDelayMs);
    };
    for (let retries = 0; ; retries++) {
      const response = await client.request({ ...request, beforeSend });
      const delay = [429, 503].includes(response.status) ? retryAfterMs(response.headers['retry-after']) : undefined;
      if (delay !== undefined) holdOff(new URL(response.url).hostname, delay);
      if (delay === undefined || retries === RETRIES) return response;
    }
  }

  // With no signal, since other calls may be waiting for the same file.
  function robotsOf({ origin }: URL, follow: HttpRequest['follow']): Promise<Robots> {
    const url = new URL('/robots.txt', origin);
    return cachedRobots(origin, async () =>
      readRobots(url, await fetchPolitely({ url, follow }, false), client.userAgent),
    );
  }

  async function scrape({ url: target, selectors = [], signal, follow }: ScrapeRequest): Promise<ScrapedPage> {
    if (selectors.length > MAX_SELECTORS) throw new AgentError('too_large', `Give at most ${MAX_SELECTORS} selectors.`);
    const response = await fetchPolitely({ url: target, signal, follow, headers: { accept: ACCEPT } }, obeyRobots);
    const { url, status, text, redirect, headers, charsetNote } = response;
    const type = headers['content-type'] ?? 'text/html';
    if (redirect)
      throw new AgentError('redirect', `${url} redirects to ${redirect}, which was not followed. Ask for that URL.`);
    if (status >= 300)
      throw new AgentError('http_status', `${url} gives status ${status}. Check the URL, or use another source.`, {
        status,
      });
    if (text === undefined)
      throw new AgentError('not_text', `${url} is ${type}, which cannot be read as a page. Use another source.`);
    const isHtml = /html/i.test(type);
    if (!isHtml && selectors.length === 0) return { url, status, markdown: text, note: charsetNote };
    if (!isHtml && !/xml/i.test(type))
      throw new AgentError('invalid_input', `${url} is ${type}. Ask again without selectors.`);
    const { readPageApart } = await import('./page-pool.js');
    const job = { markup: text, url, selectors, maxMatches, parseTimeoutMs, xml: !isHtml };
    const { notes, ...content } = await readPageApart(job, signal);
    return { url, status, ...content, note: [charsetNote, ...notes].filter(Boolean).join(' ') || undefined };
  }

  return { scrape, client };
}
