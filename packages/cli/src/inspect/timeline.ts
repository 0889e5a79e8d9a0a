import { callsOf, textOf } from '@x/agent-base';
import { blocks, count, dateTime, dollars, duration, isWork, MAX_TEXT, share, workingClock } from './format.js';
import { type Content, type Html, html } from './html.js';
import type { Step } from './steps.js';

const FILTERS = {
  all: 'All',
  model: 'Model',
  tool: 'Tools',
  approval: 'Approvals',
  edit: 'Compactions',
  problem: 'Problems',
};
const COLUMNS = ['UTC', 'Agent', 'Step', 'Status', 'Working time', 'Took', 'In', 'Cached', 'Out', 'Cost'];
const PREVIEW = 120;
/** The browser lays out only the groups of rows that are in view. */
const GROUP = 50;

/** Every step as a row that opens, with filters that need no script. */
export function timeline(steps: readonly Step[]): Html {
  const { starts, total } = workingClock(steps);
  const percent = (ms = 0): string => (total > 0 ? (100 * ms) / total : 0).toFixed(2);
  const rows = steps.map((step, index) => {
    const width = percent(isWork(step) ? step.end - step.start : 0);
    return row(step, index, html`<i style="left:${percent(starts[index])}%;width:${width}%"></i>`);
  });
  const filters = Object.entries(FILTERS).map(([name, label]) => {
    const { length } = steps.filter(
      ({ kind, isProblem }) => name === 'all' || kind === name || (name === 'problem' && isProblem),
    );
    return html`<input type="radio" name="show" id="show-${name}"${name === 'all' && html` checked`}><label for="show-${name}">${label} ${count(length)}</label>`;
  });
  return html`<section id="timeline">
<h2>Timeline</h2>
${filters}
<div class="steps">
<div class="row head">${COLUMNS.map((label) => html`<span>${label}</span>`)}</div>
${grouped(rows)}
</div>
</section>`;
}

export function grouped(items: readonly Html[]): Html[] {
  return Array.from(
    { length: Math.ceil(items.length / GROUP) },
    (_, n) => html`<div class="group">${items.slice(n * GROUP, (n + 1) * GROUP)}</div>`,
  );
}

function row(step: Step, index: number, bar: Html): Html {
  const { kind, path, title, status, start, end, request, cost, content, fields } = step;
  const usage = request?.error ? undefined : request?.usage;
  const took = request?.ms ?? end - start;
  const cells: Content[] = [
    dateTime(start).slice(11),
    path.replace(/^root\//, '↳ '),
    html`<b>${kind === 'approval' && 'approve '}${kind === 'model' ? title.slice(title.indexOf('/') + 1) : title}</b> ${previewOf(step)}`,
    status,
    bar,
    (isWork(step) || took > 0) && duration(took),
    usage && count(usage.input),
    usage && share(usage.cachedInput, usage.input),
    usage && count(usage.output),
    usage && (cost === undefined ? '?' : dollars(cost)),
  ];
  const cache =
    usage && ` · ${count(usage.cachedInput)} tokens read from the cache, ${count(usage.cacheWrite ?? 0)} written`;
  const texts = content?.filter((part) => part.type === 'text' || part.type === 'reasoning');
  return html`<details class="${kind}${step.isProblem && ' problem'}"><summary class="row">${cells.map((cell) => html`<span>${cell}</span>`)}</summary><div class="body" id="step-${index}"><p class="dim">${path} · ${title} · ${status && `${status} · `}${dateTime(start)} UTC${cache}</p>${texts && blocks(texts, MAX_TEXT)}${fields.map(([label, value]) => value.length > 0 && html`<h4>${label}</h4>${blocks(value, MAX_TEXT)}`)}</div></details>\n`;
}

export function previewOf({ content, fields }: Step): string {
  const value = content ?? fields[0]?.[1] ?? '';
  const calls = (): string =>
    callsOf(value as Parameters<typeof callsOf>[0])
      .map(({ name }) => `→ ${name}`)
      .join(' ');
  const text = typeof value === 'string' ? value : textOf(value) || calls();
  return text.length > PREVIEW ? `${text.slice(0, PREVIEW)}…` : text;
}
