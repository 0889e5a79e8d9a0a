import { describeTrial, escaped, regressedIn } from './format.js';
import type { CaseReport, EvalReport } from './report.js';

type Kind = 'failure' | 'error' | 'skipped' | 'system-out';
type TestCase = { name: string; ms: number; kind?: Kind; message?: string; details?: string };

const seconds = (ms: number): string => (ms / 1000).toFixed(3);

/** A report as JUnit XML, with a suite for each agent and a test for each case. Only a regression is a failure. */
export function junitOf(report: EvalReport): string {
  const hasRegressed = regressedIn(report);
  const suites = Object.entries(report.agents).map(([agent, { cases, ms }]) => {
    const tests = cases.map((one) => testOf(one, hasRegressed(agent, one.name)));
    const fall = report.regressions.find((one) => one.agent === agent && one.case === undefined);
    if (fall) tests.push({ name: 'pass rate', ms: 0, kind: 'failure', message: fall.message });
    const count = (kind: Kind) => tests.filter((test) => test.kind === kind).length;
    const counts = `tests="${tests.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}"`;
    const opening = `  <testsuite name="${escaped(agent)}" ${counts} time="${seconds(ms)}">`;
    return [opening, ...tests.map((test) => element(agent, test)), '  </testsuite>'].join('\n');
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n${suites.join('\n')}\n</testsuites>\n`;
}

function testOf({ name, ms, passed, total, errors, skipped, problem }: CaseReport, hasRegressed: boolean): TestCase {
  const about = { name, ms, details: problem && describeTrial(problem) };
  if (hasRegressed) return { ...about, kind: 'failure', message: `Passed ${passed} of ${total}.` };
  if (errors > 0) return { ...about, kind: 'error', message: `${errors} of ${total} trials ended in an error.` };
  if (skipped > 0) return { ...about, kind: 'skipped', message: `${skipped} of ${total} trials were skipped.` };
  return { ...about, kind: problem && 'system-out' };
}

function element(agent: string, { name, ms, kind, message, details = '' }: TestCase): string {
  const opening = `    <testcase classname="${escaped(agent)}" name="${escaped(name)}" time="${seconds(ms)}"`;
  if (!kind) return `${opening}/>`;
  const attribute = message === undefined ? '' : ` message="${escaped(message)}"`;
  return `${opening}><${kind}${attribute}>${escaped(details)}</${kind}></testcase>`;
}
