import type { AgentReport, CaseReport, EvalReport, RateDifference } from './report.js';
import type { Trial } from './trial.js';

const MAX_PROBLEMS = 20;
/** Controls and direction overrides, by which a model's text could act on a terminal. XML allows few of them either. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;

/** Spells out the characters that are not safe to print. */
export function printable(text: string): string {
  return text.toWellFormed().replace(UNPRINTABLE, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Text for an element or a quoted attribute, of XML or HTML. */
export function escaped(text: string): string {
  return printable(text).replace(/[&<>"]/g, (found) => `&#${found.charCodeAt(0)};`);
}

const oneLine = (text: string): string => text.replace(/\s+/g, ' ');
const percent = (rate: number): string => `${Number((rate * 100).toFixed(1))}%`;
const dollars = (usd: number): string => `$${usd.toFixed(usd > 0 && usd < 1 ? 4 : 2)}`;

/** The report's table as rows of cells, the heading first. */
export function tableOf({ agents }: EvalReport): string[][] {
  const k = Object.values(agents).find(({ passK }) => passK)?.passK?.k ?? 'k';
  const row = ([name, one]: [string, AgentReport]): string[] => {
    const { passed, failed, errors, skipped, rate, interval, passK, usage, usd, ms } = one;
    const ran = passed + failed + errors;
    return [
      oneLine(name),
      `${passed}/${passed + failed}`,
      rate === undefined ? '-' : percent(rate),
      interval?.map(percent).join(' to ') ?? '-',
      passK ? percent(passK.rate) : '-',
      `${errors}`,
      `${skipped}`,
      `${usage.input + usage.output}`,
      usd === undefined ? 'unknown' : dollars(usd),
      ran === 0 ? '-' : `${(ms / ran / 1000).toFixed(2)} s`,
    ];
  };
  const heading = [
    'agent',
    'passed',
    'rate',
    '95% interval',
    `pass^${k}`,
    'errors',
    'skipped',
    'tokens',
    'cost',
    'mean time',
  ];
  return [heading, ...Object.entries(agents).map(row)];
}

function describeDifference({ difference, p, significant }: RateDifference): string {
  const points = `${difference > 0 ? '+' : ''}${Number((difference * 100).toFixed(1))} points`;
  const chance = p < 0.001 ? 'p < 0.001' : `p = ${Number(p.toPrecision(2))}`;
  return `${points}, ${significant ? 'more than noise' : 'which may be noise'} (${chance})`;
}

/** The comparisons, the regressions and the verdict, a sentence each. */
export function findingsOf(report: EvalReport): string[] {
  const { ok, agents, comparisons, changes, regressions, warnings, spent } = report;
  const sum = (field: 'errors' | 'skipped') => Object.values(agents).reduce((total, one) => total + one[field], 0);
  const shown = regressions.slice(0, MAX_PROBLEMS);
  const label = changes.length > 0 ? 'Regression' : 'Failed';
  const lines = [
    ...comparisons.map((one) => `${one.agents[1]} against ${one.agents[0]}: ${describeDifference(one)}.`),
    ...changes.map((one) => `${one.agent} against its baseline: ${describeDifference(one)}.`),
    ...shown.map((one) => `${label}: ${one.agent}${one.case === undefined ? '' : ` / "${one.case}"`}. ${one.message}`),
    regressions.length > shown.length && `And ${regressions.length - shown.length} more.`,
    sum('errors') > 0 && `Trials that ended in an error, and count in no rate: ${sum('errors')}.`,
    sum('skipped') > 0 && `Trials that were skipped, at the spend cap or after repeated errors: ${sum('skipped')}.`,
    ...warnings.slice(0, MAX_PROBLEMS).map((warning) => `Warning: ${warning}`),
    `Paid for in this run: ${spent.requests} requests, ${spent.tokens} tokens${spent.usd > 0 ? `, ${dollars(spent.usd)}` : ''}.`,
    ok && (changes.length > 0 ? 'No regression.' : 'All passed.'),
  ];
  return lines.flatMap((line) => (line ? oneLine(line) : []));
}

/** Why a trial did not pass, with what was expected beside what happened. */
export function describeTrial({ failures, error }: Trial): string {
  if (error) return `error ${error.code}: ${error.message}`;
  const indented = (text: string) => text.replaceAll('\n', '\n            ');
  const describe = ({ check, message, expected, actual, turn }: Trial['failures'][number]) =>
    `${check}${turn ? `, turn ${turn}` : ''}: ${message}\n  expected: ${indented(expected)}\n  actual:   ${indented(actual)}`;
  return failures.map(describe).join('\n');
}

/** Whether the report counts a case as a regression. */
export function regressedIn({ regressions }: EvalReport): (agent: string, name: string) => boolean {
  const keys = new Set(regressions.map((one) => JSON.stringify([one.agent, one.case])));
  return (agent, name) => keys.has(JSON.stringify([agent, name]));
}

/** A case with a trial that did not pass. */
export type Problem = CaseReport & { readonly problem: Trial };

/** The cases that have a problem, regressions first. */
export function problemsOf(report: EvalReport): Problem[] {
  const hasRegressed = regressedIn(report);
  const rank = ({ problem }: Problem) => Number(!hasRegressed(problem.agent, problem.case));
  const all = Object.values(report.agents).flatMap(({ cases }) => cases.filter((one): one is Problem => !!one.problem));
  return all.sort((a, b) => rank(a) - rank(b));
}

/** A report as text for a terminal: the failures, the table and the findings. */
export function formatReport(report: EvalReport): string {
  const problems = problemsOf(report);
  // Indented, so that no line of a model's can pose as a line of the report or as a command to a CI runner.
  const details = problems.slice(0, MAX_PROBLEMS).map(({ problem, passed, total }) => {
    const heading = oneLine(`✗ ${problem.agent} / ${problem.case} (passed ${passed} of ${total})`);
    return `${heading}\n${describeTrial(problem).replace(/^/gm, '  | ')}`;
  });
  if (problems.length > details.length) details.push(`And ${problems.length - details.length} more cases.`);
  const rows = tableOf(report);
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const table = rows.map((row) =>
    row.map((cell, at) => (at === 0 ? cell.padEnd(width(at)) : cell.padStart(width(at)))).join('  '),
  );
  return printable([...details, table.join('\n'), findingsOf(report).join('\n')].join('\n\n'));
}
