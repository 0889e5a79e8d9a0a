import { html } from './html.js';

export const STYLE = html`
:root { color-scheme: light dark; --back: #fff; --text: #1c2128; --dim: #5d6672; --line: #e1e4e8; --soft: #f5f6f8;
  --model: #2f62d6; --tool: #147a55; --approval: #9a6200; --edit: #8045c9; --problem: #c62f2f }
@media (prefers-color-scheme: dark) { :root { --back: #14171c; --text: #e3e7ec; --dim: #98a2ae; --line: #2b313a;
  --soft: #1d2128; --model: #7ba3ff; --tool: #4cc79a; --approval: #e3ad4a; --edit: #bb94f2; --problem: #ff8080 } }
* { box-sizing: border-box }
html { scroll-padding-top: 5rem }
body { max-width: 86rem; margin: 0 auto; padding: 1.25rem; background: var(--back); color: var(--text);
  font: 14px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 1.4rem }
h2 { margin: 1.5rem 0 .6rem; font-size: 1.05rem }
h4 { margin: .5rem 0 .15rem; color: var(--dim); font-size: .8rem }
p { margin: .25rem 0 }
a { color: var(--model) }
pre { margin: 0; white-space: pre-wrap; font: 12.5px/1.5 ui-monospace, monospace }
img { display: block; max-width: min(100%, 32rem) }
summary { cursor: pointer }
.dim, dt, thead, .head, .thought { color: var(--dim) }
.thought { font-style: italic }
.totals { display: flex; flex-wrap: wrap; gap: .5rem; margin: .9rem 0 }
.totals div { flex: 1 0 7rem; padding: .5rem .75rem; border-radius: 6px; background: var(--soft) }
dd { margin: 0; font-size: 1.15rem; font-weight: 600 }
.agents { max-height: 16rem; overflow: auto }
table { width: 100%; border-collapse: collapse; white-space: nowrap }
th, td { padding: .2rem .5rem; border-bottom: 1px solid var(--line); font-weight: 400; text-align: right }
th { text-align: left }
input { position: absolute; opacity: 0 }
label { display: inline-block; margin: 0 .35rem .5rem 0; padding: .15rem .7rem; border: 1px solid var(--line);
  border-radius: 1rem; cursor: pointer }
:checked + label { background: var(--text); color: var(--back) }
:focus-visible + label { outline: 2px solid var(--model) }
.group { content-visibility: auto; contain-intrinsic-height: auto 1400px }
#show-all:not(:checked) ~ .steps .group { contain-intrinsic-height: auto 200px }
#show-model:checked ~ .steps details:not(.model, :has(:target)), #show-tool:checked ~ .steps details:not(.tool, :has(:target)),
#show-approval:checked ~ .steps details:not(.approval, :has(:target)), #show-edit:checked ~ .steps details:not(.edit, :has(:target)),
#show-problem:checked ~ .steps details:not(.problem, :has(:target)) { display: none }
.model { --kind: var(--model) } .tool { --kind: var(--tool) } .edit { --kind: var(--edit) }
.approval, .question { --kind: var(--approval) } .input { --kind: var(--text) } .run { --kind: var(--dim) }
.problem { --kind: var(--problem) }
.row { display: grid; grid-template-columns: 4.2rem 6rem minmax(0, 1fr) 5.6rem 15% 4rem 4rem 3.4rem 3.2rem 4.4rem;
  gap: .5rem; align-items: center; padding: .25rem .5rem; border-bottom: 1px solid var(--line); color: var(--dim);
  font-size: 13px }
.head { position: sticky; top: 0; z-index: 1; background: var(--back) }
summary.row:hover, .body { background: var(--soft) }
.row > * { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.row > :nth-child(n + 6) { text-align: right }
summary.row > :nth-child(n + 6) { color: var(--text) }
summary.row > :nth-child(5) { position: relative; height: .6rem; margin-right: 2px; overflow: visible; background: var(--soft) }
.row b, .problem .row > :nth-child(4) { color: var(--kind); font-weight: 600 }
.row i { position: absolute; height: 100%; min-width: 2px; background: var(--kind) }
.body { padding: .4rem .75rem .7rem; border-left: 3px solid var(--kind) }
.body pre { max-height: 24rem; overflow: auto }
#transcript { max-width: 56rem }
#transcript summary { padding: .25rem 0; font-weight: 600 }
article { margin: .6rem 0; padding: 0 .75rem; border-left: 3px solid var(--kind) }
article pre { font: inherit }
.aside { padding-left: .95rem; overflow: hidden; color: var(--dim); text-overflow: ellipsis; white-space: nowrap }
@media (max-width: 60rem) {
  .row { grid-template-columns: 3.5rem minmax(0, 1fr) 4rem 3.4rem 3.8rem }
  .row > :is(:nth-child(1), :nth-child(5), :nth-child(6), :nth-child(8), :nth-child(9)) { display: none }
}
`;
