import { blocks } from './format.js';
import { type Html, html } from './html.js';
import type { Step } from './steps.js';
import { byAgent } from './summary.js';
import { grouped, previewOf } from './timeline.js';

const MAX_MESSAGE = 200_000;

/** Each agent's conversation, with what compaction has hidden from the model. Calls link to their rows. */
export function transcript(steps: readonly Step[]): Html {
  const positions = new Map(steps.map((step, index) => [step, index]));
  const agents = [...byAgent(steps)].flatMap(([path, own], index) => {
    const turns = own.flatMap((step) => turn(step, positions.get(step)));
    if (turns.length === 0) return [];
    return html`<details${index === 0 && html` open`}><summary>${path}</summary>${grouped(turns)}</details>`;
  });
  return html`<section id="transcript">\n<h2>Transcript</h2>\n${agents}\n</section>`;
}

function turn(step: Step, position: number | undefined): Html | [] {
  const { kind, title, status, content } = step;
  if (kind === 'tool' || kind === 'edit' || kind === 'approval') {
    return html`<p class="aside"><a href="#step-${position}">${kind === 'approval' && 'approve '}${title}</a> ${status} · ${previewOf(step)}</p>\n`;
  }
  if (!content?.some((part) => part.type !== 'tool-call')) return [];
  return html`<article class="${kind}"><h4>${kind === 'model' ? 'assistant' : title}</h4>${blocks(content, MAX_MESSAGE)}</article>\n`;
}
