const COUNT = new Intl.NumberFormat('en');
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });
const CENTS = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD' });
// Controls, direction overrides and invisible characters could make a text read as another.
const INVISIBLE = /[\u200b\u202a-\u202e\u2060-\u2069\u{e0000}-\u{e007f}]|[^\P{Cc}\t\n\r]/gu;

export const count = COUNT.format;
export const compact = COMPACT.format;

export function plural(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? '' : 's'}`;
}

export function dollars(value: number): string {
  if (value === 0 || value >= 1) return CENTS.format(value);
  return value < 0.00005 ? '<$0.0001' : `$${value.toFixed(4)}`;
}

/** A cost that may leave out models with no known price. */
export function knownCost(cost: number, isPartial = false): string {
  return isPartial ? (cost > 0 ? `≥ ${dollars(cost)}` : 'unknown') : dollars(cost);
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  return ms < 3_600_000 ? `${(ms / 60_000).toFixed(1)} min` : `${(ms / 3_600_000).toFixed(1)} h`;
}

export function share(part: number, whole: number): string {
  return `${whole > 0 ? Math.round((100 * part) / whole) : 0}%`;
}

export function dateTime(at: number): string {
  return new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
}

export function age(at: number): string {
  const minutes = Math.floor((Date.now() - at) / 60_000);
  if (minutes < 60) return minutes < 1 ? 'just now' : `${minutes} min ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / (24 * 60))} days ago`;
}

/** Spells out invisible characters as JSON does, so that JSON text keeps its meaning. */
export function visible(text: string): string {
  const spell = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(INVISIBLE, (found) => found.split('').map(spell).join(''));
}
