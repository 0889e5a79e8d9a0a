import { cutText, type Part, type ReplyPart } from '@x/agent-base';
import { type Content, html } from './html.js';
import type { Step } from './steps.js';

const COUNT = new Intl.NumberFormat('en');
const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/;
/** Keeps a page of thousands of steps light enough to open. */
export const MAX_TEXT = 10_000;

export function count(value: number): string {
  return COUNT.format(value);
}

export function dollars(value: number): string {
  return value > 0 && value < 0.00005 ? '<$0.0001' : `$${value.toFixed(value >= 10 ? 2 : 4)}`;
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  return ms < 3_600_000 ? `${(ms / 60_000).toFixed(1)} min` : `${(ms / 3_600_000).toFixed(1)} h`;
}

export function share(part: number, whole: number): string {
  return `${whole > 0 ? Math.round((100 * part) / whole) : 0}%`;
}

/** As in `2027-01-02 09:30:00`, in UTC. */
export function dateTime(at: number): string {
  return new Date(at).toJSON()?.slice(0, 19).replace('T', ' ') ?? '';
}

/** Whether a step is work, as opposed to an instant or a wait for a person. */
export function isWork({ kind }: Step): boolean {
  return kind === 'model' || kind === 'tool';
}

/** Where each step begins on a clock that runs only while some agent works, and where that clock ends. */
export function workingClock(steps: readonly Step[]): { readonly starts: number[]; readonly total: number } {
  let total = 0;
  let reached = Number.NEGATIVE_INFINITY;
  const starts = steps.map((step) => {
    reached = Math.max(reached, step.start);
    const start = total - (reached - step.start);
    if (isWork(step) && step.end > reached) {
      total += step.end - reached;
      reached = step.end;
    }
    return start;
  });
  return { starts, total };
}

/** Text, or a message's parts other than its calls. */
export function blocks(value: string | readonly (Part | ReplyPart)[], limit: number): Content {
  // A parser drops the line break that follows `<pre>`, and would otherwise take the text's own.
  if (typeof value === 'string') return value !== '' && html`<pre>\n${cutText(value, limit)}</pre>`;
  return value.map((part): Content => {
    if (part.type === 'tool-call') return false;
    if (part.type === 'text') return blocks(part.text, limit);
    if (part.type === 'reasoning')
      return part.text !== '' && html`<div class="thought">${blocks(part.text, limit)}</div>`;
    if (part.type === 'image' && IMAGE_TYPE.test(part.mediaType)) {
      return html`<img alt="An attached image" loading="lazy" src="data:${part.mediaType};base64,${part.data}">`;
    }
    const name = part.type === 'file' && part.name;
    return html`<p class="dim">Attachment ${name} (${part.mediaType}, ${count(Math.floor(part.data.length * 0.75))} bytes)</p>`;
  });
}
