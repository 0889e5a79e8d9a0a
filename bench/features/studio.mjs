// How long each view of the studio takes to open in Chromium, among SESSIONS sessions (default 100,000), of which one
// has STEPS steps (default 5,000) with 2 kB of output each. CHROMIUM names the browser. The sessions are in files, or
// with DATABASE_URL, in a schema that is dropped afterwards.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { createAgent, defineTool } from '../../packages/agent-base/dist/index.js';
import { fileStore, listSessions, postgresStore } from '../../packages/sessions/dist/index.js';

const { SESSIONS = 100_000, STEPS = 5000, ROUNDS = 3, CHROMIUM = '/usr/bin/chromium', DATABASE_URL } = process.env;
const [MODEL, DAY] = ['anthropic/claude-haiku-4-5', 86_400_000];
const BIN = fileURLToPath(new URL('../../packages/cli/bin.js', import.meta.url));
const requireFrom = (name) => createRequire(new URL(`../../packages/${name}/package.json`, import.meta.url));
const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'bench-studio-')));
const inFolder = { cwd: folder, env: { PATH: process.env.PATH, HOME: folder } };

/** One session in 50 has failed, and one in 1,000 waits for an approval. */
function logOf(n) {
  const at = Math.floor(Date.now() - 30 * DAY * (1 - n / SESSIONS));
  const usage = { input: 1000 + (n % 9000), output: 100, cachedInput: 0 };
  const approval = { id: 'q', key: 'k', kind: 'approval', payload: { tool: 'refund', args: { order: n } } };
  const failure = n % 50 === 1 && { outcome: 'failed', code: 'quota', message: 'No credit.' };
  return [
    { type: 'start', owner: `owner-${n % 5000}` },
    { type: 'input', source: 'user', content: [{ type: 'text', text: `Where is order ${n}?` }] },
    { type: 'request', purpose: 'step', model: MODEL, usage, ms: 900 },
    n % 1000
      ? { type: 'reply', finish: 'stop', content: [{ type: 'text', text: 'On its way.' }] }
      : { type: 'question', question: approval },
    { type: 'stop', outcome: n % 1000 ? 'completed' : 'paused', ...failure },
  ].map((body) => ({ v: 2, at, ...body }));
}

async function longLog() {
  let step = 0;
  async function generate() {
    const call = { type: 'tool-call', id: `c${step}`, name: 'read', arguments: `{"page":${++step}}` };
    const content = [{ type: 'text', text: `Next I read page ${step}.` }, ...(step < STEPS ? [call] : [])];
    return { content, finish: 'stop', usage: { input: 100, output: 10, cachedInput: 0 } };
  }
  const execute = () => `Page ${step}. ${'A line of a file.\n'.repeat(120)}`;
  const tools = [defineTool({ name: 'read', description: 'Read.', input: { type: 'object' }, execute })];
  const agent = createAgent({ model: { id: MODEL, generate }, tools, maxSteps: Number(STEPS) });
  await agent.run('Read it all.', { session: 'long' });
  return agent.store.read('long');
}

async function openTarget() {
  if (!DATABASE_URL) return { name: join(folder, 'sessions'), store: fileStore(join(folder, 'sessions')) };
  const [schema, url] = [`bench_${process.pid}`, new URL(DATABASE_URL)];
  url.searchParams.set('options', `-c search_path=${schema}`);
  const pool = new (requireFrom('sessions')('pg').Pool)({ connectionString: url.href });
  await pool.query(`CREATE SCHEMA ${schema}`);
  const close = () => pool.query(`DROP SCHEMA ${schema} CASCADE`).then(() => pool.end());
  return { name: url.href, store: postgresStore(pool), settle: () => pool.query('VACUUM ANALYZE'), close };
}

const times = new Map();
const record = (name, sample) => times.set(name, [...(times.get(name) ?? []), sample]);

/** `cpuMs` reads the clock of the processes that do the work. */
async function time(name, work, cpuMs = () => Number.NaN) {
  const [fromCpu, from] = [await cpuMs(), performance.now()];
  const result = await work();
  record(name, { wall: performance.now() - from, cpu: (await cpuMs()) - fromCpu });
  return result;
}

/** The CPU time of a process's main thread, on Linux. */
function threadMs(pid) {
  return process.platform === 'linux'
    ? Number.parseInt(fs.readFileSync(`/proc/${pid}/schedstat`, 'utf8'), 10) / 1e6
    : Number.NaN;
}

async function pageClock(page) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
  return async () =>
    1000 * (await devTools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
}

/** Each round has a new process and a new page, so nothing is cached. */
async function round(browser, store) {
  const page = await browser.newPage();
  page.setDefaultTimeout(300_000);
  const studio = spawn(process.execPath, [BIN, 'studio', '--store', store], {
    ...inFolder,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const shows = (selector, text = '') =>
    page.waitForFunction(
      ([selector, text]) => [...document.querySelectorAll(selector)].some((one) => one.textContent.includes(text)),
      [selector, text],
      { polling: 20 },
    );
  try {
    const url = await time(
      '(The command prints its address)',
      async () => String(await once(studio.stdout, 'data')).trim(),
      () => threadMs(studio.pid),
    );
    const pageMs = await pageClock(page);
    const cpuMs = async () => threadMs(studio.pid) + (await pageMs());
    const view = (name, hash, ...sign) => time(name, () => page.goto(url + hash).then(() => shows(...sign)), cpuMs);
    const [startedAt, startedCpu] = [performance.now(), threadMs(studio.pid)];
    await view('Sessions, with the page loading', '#/', '.session-link');
    await view('Inbox', '#/inbox', '.waiting');
    await view('A timeline', '#/sessions/long', '.row');
    await view(
      'The same, slowest first',
      '#/sessions/long?order=time',
      '.timeline li:first-child > :is(.model, .tool)',
    );
    await view('Its transcript', '#/sessions/long?view=transcript', '.transcript article');
    await view('Its last request', `#/sessions/long?tab=request&step=0-${lastRequest}`, '.request');
    await page.goto(`${url}#/`);
    await shows('.tally', `${(Number(SESSIONS) + 1).toLocaleString('en')} sessions`);
    record('(All sessions are counted)', {
      wall: performance.now() - startedAt,
      cpu: threadMs(studio.pid) - startedCpu,
    });
    await view('Sessions by owner', '#/?owner=owner-7', '.owner', 'owner-7');
    await view('Sessions by status and cost', '#/?status=failed&minCost=0.001&order=cost', '.what', 'No credit.');
    if (process.platform === 'linux')
      peak = /VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${studio.pid}/status`, 'utf8'))[1] / 1024;
    const file = await browser.newPage();
    await time(
      'The offline file of that session',
      () => file.goto(offline).then(() => file.waitForSelector('.row')),
      await pageClock(file),
    );
    await file.close();
  } finally {
    studio.kill();
    await page.close();
  }
}

const long = await longLog();
const lastRequest = long.findLastIndex(({ type }) => type === 'request');
const offline = pathToFileURL(join(folder, 'long.html')).href;
let peak;
const target = await openTarget();
let browser;
try {
  let next = 0;
  const fill = async () => {
    for (let n = next++; n < SESSIONS; n = next++) await target.store.append(`s-${n}`, logOf(n), { at: 0 });
  };
  await Promise.all(Array.from({ length: 8 }, fill));
  await target.store.append('long', long, { at: 0 });
  await listSessions(target.store, { order: 'newest', limit: 1 });
  await target.settle?.();

  const help = execFileSync(process.execPath, [BIN, '--session-help'], { ...inFolder, encoding: 'utf8' });
  await fileStore(/sessions are in (.*)/.exec(help)[1]).append('long', long, { at: 0 });
  await time('(inspect writes that file)', () =>
    execFileSync(process.execPath, [BIN, 'inspect', '-o', 'long.html'], inFolder),
  );
  browser = await requireFrom('studio')('playwright-core').chromium.launch({
    executablePath: CHROMIUM,
    args: ['--disable-gpu'],
  });
  for (let count = 0; count < ROUNDS; count++) await round(browser, target.name);

  console.log(
    `${SESSIONS} sessions in ${DATABASE_URL ? 'Postgres' : 'files'}, and ${STEPS} steps. Medians of ${ROUNDS}.\n`,
  );
  console.log('| View | Elapsed ms | CPU ms | Target |\n|---|---:|---:|---:|');
  for (const [name, values] of times) {
    const median = (key) =>
      values
        .map((one) => one[key])
        .sort((a, b) => a - b)
        [values.length >> 1].toFixed(0)
        .replace('NaN', '');
    console.log(`| ${name} | ${median('wall')} | ${median('cpu')} | ${name.startsWith('(') ? '' : 1000} |`);
  }
  if (peak) console.log(`\nThe studio's peak memory: ${peak.toFixed(0)} MB`);
} finally {
  await browser?.close();
  await target.close?.();
  fs.rmSync(folder, { recursive: true });
}
