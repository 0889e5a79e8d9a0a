import { escaped, findingsOf, type Problem, problemsOf, regressedIn, tableOf } from './format.js';
import type { EvalReport } from './report.js';

/** Options of `reportPage`. */
export interface PageLinks {
  /** The address of the timeline of a trial whose log the report has. */
  readonly timeline?: (session: string) => string;
}

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
body { max-width: 64rem; margin: 2rem auto; padding: 0 1rem; }
.table { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .4rem .6rem; text-align: right; white-space: nowrap; border-bottom: 1px solid #8884; }
th:first-child, td:first-child { text-align: left; }
section { margin: 1rem 0; padding: 0 1rem 1rem; border: 1px solid #8884; border-left: 4px solid #c90; border-radius: 6px; }
section.regression { border-left-color: #d33; }
h3, p, li { overflow-wrap: anywhere; }
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(16rem, 1fr)); gap: .75rem; }
pre { margin: .2rem 0 0; padding: .6rem; background: #8882; border-radius: 4px; white-space: pre-wrap; overflow-wrap: anywhere; }`;

/** A report as one HTML page, with no script. Each failure shows expected beside actual, and links to its timeline. */
export function reportPage(report: EvalReport, { timeline }: PageLinks = {}): string {
  const hasRegressed = regressedIn(report);
  const logged = new Set(report.logs.map(({ id }) => id));
  const [heading = [], ...rows] = tableOf(report);
  const row = (cells: string[], tag: string) =>
    `<tr>${cells.map((cell) => `<${tag}>${escaped(cell)}</${tag}>`).join('')}</tr>`;
  const sections = problemsOf(report).map((one) => {
    const { agent, session } = one.problem;
    return section(one, hasRegressed(agent, one.name), logged.has(session) ? timeline?.(session) : undefined);
  });
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Evaluation</title>
<style>${STYLE}</style>
</head>
<body>
<h1>The evaluation ${report.ok ? 'passed' : 'did not pass'}</h1>
<div class="table"><table>${row(heading, 'th')}${rows.map((cells) => row(cells, 'td')).join('')}</table></div>
<ul>${findingsOf(report)
    .map((line) => `<li>${escaped(line)}</li>`)
    .join('')}</ul>
${sections.length > 0 ? '<h2>Cases with a trial that did not pass</h2>' : ''}
${sections.join('\n')}
</body>
</html>
`;
}

function section({ name, passed, total, problem }: Problem, isRegression: boolean, link: string | undefined): string {
  const side = (label: string, text: string) => `<div>${label}<pre>${escaped(text)}</pre></div>`;
  const failures = problem.failures.map(
    ({ check, turn, message, expected, actual }) =>
      `<p><b>${escaped(check)}${turn ? `, turn ${turn}` : ''}:</b> ${escaped(message)}</p>` +
      `<div class="sides">${side('Expected', expected)}${side('Actual', actual)}</div>`,
  );
  const error = problem.error ? `<p><b>Error:</b> ${escaped(problem.error.message)}</p>` : '';
  const opener = link ? ` <a href="${escaped(link)}">Open the timeline of trial ${problem.trial}</a>` : '';
  return `<section${isRegression ? ' class="regression"' : ''}><h3>${escaped(problem.agent)} / ${escaped(name)}</h3>
<p>Passed ${passed} of ${total}.${opener}</p>${error}${failures.join('')}</section>`;
}
