import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { AgentError } from '@x/agent-base';
import { digest } from '@x/agent-base/kit';
import {
  type Baseline,
  baselineOf,
  type EvalProgress,
  type EvalReport,
  evaluate,
  formatReport,
  junitOf,
  readBaseline,
  reportPage,
} from '@x/evals';
import { PRIVATE_DIRECTORY, PRIVATE_FILE } from '@x/node-kit';
import { readSharedTools } from '@x/sessions/requests';
import type { Launched } from '../agents/launch.js';
import { choiceOf, chooseModel } from '../agents/model.js';
import { openProject, statOf } from '../project/project.js';
import { maskOf } from '../project/secrets.js';
import { EVALS_FOLDER, loadSuite, type SuiteFlags } from './eval-suite.js';
import { EXIT } from './flags.js';
import { print, printJson, warn } from './report.js';

export interface EvalFlags extends SuiteFlags {
  readonly trials?: string;
  readonly concurrency?: string;
  readonly maxUsd?: string;
  readonly maxTokens?: string;
  readonly judge?: string;
  readonly baseline?: string;
  readonly saveBaseline?: boolean;
  readonly out?: string;
}

const NUMBERS = { trials: '--trials', concurrency: '--concurrency', maxUsd: '--max-usd', maxTokens: '--max-tokens' };
const LOG_EVERY_MS = 30_000;

/** `agent-works eval [paths...]` */
export async function runEval(paths: readonly string[], flags: EvalFlags): Promise<number> {
  const numbers = numbersIn(flags);
  const project = openProject();
  const baselineFile = flags.baseline ?? join(EVALS_FOLDER, 'baseline.json');
  // A baseline that was named and is missing would otherwise pass unnoticed.
  const hasBaseline = statOf(baselineFile) || (flags.baseline !== undefined && !flags.saveBaseline);
  const saved = hasBaseline ? await readBaseline(baselineFile) : undefined;
  const out = resolve(flags.out ?? join(project.state, 'evals'));
  mkdirSync(out, { recursive: true, mode: PRIVATE_DIRECTORY });
  const unfinished = join(project.state, 'evals', `unfinished-${digest(JSON.stringify([paths, flags.agent]))}.jsonl`);
  const controller = new AbortController();
  const cancel = () => controller.abort();
  const launched: Launched[] = [];
  try {
    const suite = await loadSuite(project, paths, flags, launched);
    const [ownMask, { mask: more = (text: string) => text }] = [await maskOf(project).masker(), suite];
    const mask = (text: string) => more(ownMask(text));
    if (statOf(unfinished)?.size)
      warn('Going on with an evaluation that did not finish. Its replies are not paid for again.');
    process.once('SIGINT', cancel).once('SIGTERM', cancel);
    const progress = progressLine();
    const report = await evaluate({
      checkpoint: unfinished,
      ...suite,
      ...numbers,
      ...(flags.judge && { judge: chooseModel(choiceOf(flags.judge, flags)) }),
      baseline: flags.baseline === undefined ? (suite.baseline ?? saved) : saved,
      mask,
      signal: controller.signal,
      onProgress(now) {
        progress.show(now);
        suite.onProgress?.(now);
      },
    }).finally(progress.clear);

    const { logs: _, ...results } = report;
    if (flags.json) printJson(results);
    else print(formatReport(report));
    await writeFiles(out, report, mask);
    warn(`The report is in ${join(out, 'index.html')}, beside report.json and junit.xml.`);
    const isWhole = Object.values(report.agents).every(({ errors, skipped }) => errors + skipped === 0);
    // The next evaluation must ask the model afresh, or it would only repeat this one.
    if (isWhole) rmSync(unfinished, { force: true });
    if (flags.saveBaseline) return isWhole ? saveBaseline(baselineFile, report, saved) : notSaved();
    return report.regressions.length > 0 ? EXIT.failed : isWhole ? EXIT.done : EXIT.limit;
  } finally {
    process.off('SIGINT', cancel).off('SIGTERM', cancel);
    await Promise.all(launched.map((one) => one.close()));
  }
}

function numbersIn(flags: EvalFlags): Partial<Record<keyof typeof NUMBERS, number>> {
  const given = Object.entries(NUMBERS).flatMap(([name, flag]) => {
    const text = flags[name as keyof typeof NUMBERS];
    if (text === undefined) return [];
    if (/^(\d+\.?\d*|\.\d+)$/.test(text)) return [[name, Number(text)]];
    throw new AgentError('invalid_input', `${flag} takes a number, and not "${text}".`);
  });
  return Object.fromEntries(given);
}

/** One line that is rewritten in a terminal, and otherwise a new line now and then. */
function progressLine(): { show(progress: EvalProgress): void; clear(): void } {
  const { stderr } = process;
  let notPassed = 0;
  let shownAt = Date.now();
  return {
    show({ done, total, spent, trial }) {
      if (trial.status !== 'passed') notPassed++;
      if (Date.now() - shownAt < (stderr.isTTY ? 100 : LOG_EVERY_MS)) return;
      shownAt = Date.now();
      const line = `${done} of ${total} trials, ${notPassed} not passed, ${spent.tokens} tokens`;
      stderr.write(stderr.isTTY ? `\r${line}\u001b[K` : `${line}\n`);
    },
    clear: () => void (stderr.isTTY && stderr.write('\r\u001b[K')),
  };
}

async function writeFiles(out: string, report: EvalReport, mask: (text: string) => string): Promise<void> {
  const write = (name: string, text: string) => writeFileSync(join(out, name), text, { mode: PRIVATE_FILE });
  const { logs, ...results } = report;
  write('report.json', `${JSON.stringify(results, null, 2)}\n`);
  write('junit.xml', junitOf(report));
  if (logs.length === 0) {
    rmSync(join(out, 'timelines.html'), { force: true });
    return write('index.html', reportPage(report));
  }
  const { renderSessions, sessionLink } = await import('@x/studio');
  const problems = Object.values(report.agents).flatMap(({ cases }) => cases.flatMap(({ problem }) => problem ?? []));
  const titles = new Map(problems.map((trial) => [trial.session, `${trial.agent} / ${trial.case}`]));
  const shown = logs
    .filter(({ id }) => titles.has(id.split('/')[0] ?? ''))
    .map((log) => ({ ...log, title: titles.get(log.id) }));
  const read = async (session: string) => logs.find(({ id }) => id === session)?.entries ?? [];
  const sharedTools = await readSharedTools(
    { read },
    shown.flatMap(({ entries }) => entries),
  );
  write('timelines.html', await renderSessions(shown, { title: 'Trials that did not pass', mask, sharedTools }));
  write('index.html', reportPage(report, { timeline: (session) => `timelines.html${sessionLink(session)}` }));
}

/** Keeps the results of the agents and cases that did not run this time. */
function saveBaseline(file: string, report: EvalReport, saved: Baseline | undefined): number {
  const { version, agents } = baselineOf(report);
  const merged = Object.entries(agents).map(([name, results]) => [name, { ...saved?.agents[name], ...results }]);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(
    file,
    `${JSON.stringify({ version, agents: { ...saved?.agents, ...Object.fromEntries(merged) } }, null, 2)}\n`,
  );
  warn(`Saved the baseline in ${file}.`);
  return EXIT.done;
}

function notSaved(): number {
  warn('The baseline was not saved, since some trials ended in an error or were skipped. Run the same command again.');
  return EXIT.limit;
}
