const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const MONTH = `(${MONTHS.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join('|')}|sept)\\b\\.?`;
const DAY = '(\\d{1,2})(?:st|nd|rd|th)?\\b';
const NAMED = new RegExp(`\\b(?:${DAY} (?:of )?)?${MONTH}(?: ${DAY})?`, 'gi');
/** Such as 2027-01-31, 2027/1 and 2027年1月31日. */
const NUMERIC = /\b((?:19|20)\d\d)(?:[-/年년] ?(\d\d?)(?:[-/月월] ?(\d\d?))?)?(?!\d)/g;
/** The fewest and the most days ago. "Last week" is said loosely. */
const DAYS_AGO: readonly (readonly [RegExp, number, number])[] = [
  [/\b(today|this (morning|afternoon))\b/i, 0, 0],
  [/\b(yesterday|last night)\b/i, 1, 1],
  [/\bthis week\b/i, 0, 6],
  [/\blast week\b/i, 2, 13],
];

export const DAY_MS = 86_400_000;

/** The year, the month and the day of a time in UTC, then the last two with their year, as `datesIn` gives them. */
export function datePartsOf(at: number): [string, string, string, string, string] {
  const date = new Date(at);
  const [year, month] = [`${date.getUTCFullYear()}`, `-${date.getUTCMonth() + 1}`];
  const day = `${month}-${date.getUTCDate()}`;
  return [year, month, day, year + month, year + day];
}

/** The years, months and days that a query names. */
export function datesIn(query: string, now = Date.now()): Set<string> {
  const parts = new Set<string>();
  const add = (month: number, day: string | undefined) => {
    parts.add(`-${month}`);
    if (day) parts.add(`-${month}-${Number(day)}`);
  };
  for (const [, year = '', month, day] of query.matchAll(NUMERIC)) {
    parts.add(year);
    if (month) add(Number(month), day);
  }
  for (const { 1: before, 2: name = '', 3: after, index } of query.matchAll(NAMED)) {
    const day = before ?? after;
    // "may" is mostly the verb, and a short form such as "Jan" may be a name.
    const isDoubtful = name === 'May' ? /^May (I|we)\b/.test(query.slice(index)) : name.length === 3;
    if (isDoubtful && !day && !/^\w+\.?,? \d{4}/.test(query.slice(index))) continue;
    add(MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1, day);
  }
  for (const [phrase, fewest, most] of DAYS_AGO) {
    if (phrase.test(query))
      for (let days = fewest; days <= most; days++) parts.add(datePartsOf(now - days * DAY_MS)[4]);
  }
  if (/\blast month\b/i.test(query)) parts.add(datePartsOf(new Date(now).setUTCDate(0))[3]);
  return parts;
}
