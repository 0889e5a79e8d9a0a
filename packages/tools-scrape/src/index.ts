export type { SelectorMatches } from './page.js';
export { createScraper, type ScrapedPage, type ScrapeRequest, type Scraper, type ScraperOptions } from './scraper.js';
export { type ScrapeToolsOptions, scrapeTools } from './tools.js';
