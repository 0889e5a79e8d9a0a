import { addUsage, NO_USAGE } from '@x/agent-base';
import type { AgentLog } from './agents.js';
import { count, dateTime, dollars, duration, share, workingClock } from './format.js';
import { type Html, html } from './html.js';
import type { Step } from './steps.js';

/** The heading, the totals, and where there are children, each agent's share. */
export function summary({ session }: AgentLog, steps: readonly Step[]): Html {
  const totals = [...totalsOf(steps), ['Working time', duration(workingClock(steps).total)]];
  const unpriced = new Set(steps.flatMap(({ request, cost }) => (request && cost === undefined ? request.model : [])));
  return html`<header>
<h1>${session.id}</h1>
<p class="dim">${session.status} · began ${steps[0] && dateTime(steps[0].start)} UTC · <a href="#timeline">Timeline</a> · <a href="#transcript">Transcript</a></p>
<dl class="totals">${totals.map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>
${unpriced.size > 0 && html`<p class="dim">The cost leaves out models with no known price: ${[...unpriced].join(', ')}</p>`}
${agentTable(steps)}
</header>`;
}

export function byAgent(steps: readonly Step[]): Map<string, Step[]> {
  const groups = new Map<string, Step[]>();
  for (const step of steps) {
    if (!groups.has(step.path)) groups.set(step.path, []);
    groups.get(step.path)?.push(step);
  }
  return groups;
}

function agentTable(steps: readonly Step[]): Html | false {
  const groups = [...byAgent(steps)];
  const rows = groups.map(
    ([path, own]) => html`<tr><th>${path}</th>${totalsOf(own).map(([, value]) => html`<td>${value}</td>`)}</tr>`,
  );
  const labels = totalsOf([]).map(([label]) => html`<td>${label}</td>`);
  return (
    groups.length > 1 &&
    html`<div class="agents"><table><thead><tr><th>Agent</th>${labels}</tr></thead><tbody>${rows}</tbody></table></div>`
  );
}

function totalsOf(steps: readonly Step[]): [label: string, value: string][] {
  const requests = steps.filter((step) => step.request);
  const usage = requests.reduce((sum, { request }) => addUsage(sum, request?.usage ?? NO_USAGE), NO_USAGE);
  const cost = requests.reduce((sum, step) => sum + (step.cost ?? 0), 0);
  const isPartial = requests.some((step) => step.cost === undefined);
  return [
    ['Requests', count(requests.length)],
    ['Tool calls', count(steps.filter((step) => step.kind === 'tool').length)],
    ['Tokens in', count(usage.input)],
    ['Cache hits', share(usage.cachedInput, usage.input)],
    ['Tokens out', count(usage.output)],
    ['Cost', !isPartial ? dollars(cost) : cost > 0 ? `≥ ${dollars(cost)}` : 'unknown'],
  ];
}
