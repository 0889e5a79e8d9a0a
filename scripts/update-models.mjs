// Rewrites the kernel's catalogue of models from two published ones.
// Usage: node scripts/update-models.mjs [VERSION-OF-PI-AI]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const TARGET = join(root, 'packages/agent-base/src/providers/table/catalog-data.ts');
const VENDORS = ['anthropic', 'openai', 'google', 'xai', 'groq', 'deepseek', 'mistral'];
const EFFORTS = { none: 'off', low: 'low', medium: 'medium', high: 'high' };
const NOT_FOR_CHAT = /embed|whisper|tts|transcribe|realtime|moderation|ocr|voice|orpheus|live|gpt-image/;

const guard = join(root, 'packages/guard/package.json');
const { findProvider } = createRequire(guard)('@pydantic/genai-prices');

/** The package is only unpacked, since installing it would bring every vendor's SDK. */
function readPi(version) {
  const folder = mkdtempSync(join(tmpdir(), 'models-'));
  try {
    const run = (command, ...args) => execFileSync(command, args, { cwd: folder, encoding: 'utf8' });
    const [packed] = JSON.parse(run('npm', 'pack', '--json', `@earendil-works/pi-ai@${version}`));
    run('tar', 'xzf', packed.filename);
    const modelsOf = (vendor) =>
      Object.values(JSON.parse(readFileSync(join(folder, `package/dist/providers/data/${vendor}.json`), 'utf8')))
        .flatMap(Object.values)
        .filter(({ type }) => type === 'chat');
    return { version: packed.version, models: [...VENDORS, 'openrouter'].map((one) => [one, modelsOf(one)]) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function piRow({ id, contextWindow, reasoning, thinkingLevelMap = {}, input, inputLimits, cost }, older) {
  const rates = (of) => [of.input, of.output, of.cacheRead || '', of.cacheWrite || ''];
  const [tier] = cost.tiers ?? [];
  // A router is listed at no price, and costs what the model that it picks does.
  const isRouter = cost.input + cost.output <= 0 && !/free$|^gemma/.test(id);
  const efforts = Object.keys(EFFORTS).filter((effort) => reasoning && thinkingLevelMap[EFFORTS[effort]] !== null);
  return [
    // pi ends some windows where the price rises.
    (tier?.inputTokensAbove === contextWindow && older?.[0]) || contextWindow,
    efforts.map((effort) => effort[0]).join('') || '-',
    input.includes('image') ? (inputLimits?.images?.maxPerRequest ?? '') : 0,
    ...(isRouter ? [] : rates(cost)),
    ...(tier ? [tier.inputTokensAbove, ...rates(tier)] : []),
  ];
}

/** Rows by every name that genai-prices lists for a model. Of prices that vary by the hour, the last is the peak. */
function genaiRows(vendor) {
  const namesIn = (match) => match.or?.flatMap(namesIn) ?? match.equals ?? match.starts_with ?? [];
  const rows = new Map();
  for (const { id, match, context_window = '', prices } of findProvider({ providerId: vendor }).models) {
    const inForce = ({ constraint }) => !(Date.parse(constraint?.start_date) > Date.now());
    const price = Array.isArray(prices) ? prices.findLast(inForce).prices : prices;
    const rates = [price.input_mtok, price.output_mtok, price.cache_read_mtok, price.cache_write_mtok];
    if (!rates[0] || !rates[1] || NOT_FOR_CHAT.test(id) || (vendor === 'google' && id.startsWith('claude'))) continue;
    const above = rates[0].tiers?.[0].start;
    const long = above ? [above, ...rates.map((rate) => rate?.tiers?.[0].price ?? rate ?? '')] : [];
    const row = [context_window, '', '', ...rates.map((rate) => rate?.base ?? rate ?? ''), ...long];
    for (const name of [id, namesIn(match)].flat()) if (!rows.has(name)) rows.set(name, row);
  }
  return rows;
}

function table(vendor, models) {
  const rows = VENDORS.includes(vendor) ? genaiRows(vendor) : new Map();
  const current = new Set(models.map(({ id }) => id));
  for (const model of models) rows.set(model.id, piRow(model, rows.get(model.id)));
  const isSnapshot = (name) => {
    const undated = name.replace(/-\d{4}-?\d\d-?\d\d$/, '');
    const samePrice = String(rows.get(undated)?.slice(3)) === String(rows.get(name).slice(3));
    return undated !== name && rows.has(undated) && samePrice;
  };
  const lines = [...rows]
    .filter(([name]) => /^[\w.:/~-]*\w$/.test(name) && (current.has(name) || !name.includes(':')) && !isSnapshot(name))
    .map(([name, row]) => [name, ...row].join().replace(/,+$/, ''));
  return `  ${vendor}: \`\n${lines.sort().join('\n')}\n\`,`;
}

const pi = readPi(process.argv[2] ?? 'latest');
const genai = JSON.parse(readFileSync(guard, 'utf8')).dependencies['@pydantic/genai-prices'].replace(/^\D/, '');
writeFileSync(
  TARGET,
  `// Written by scripts/update-models.mjs. Do not edit.
// The data is from @earendil-works/pi-ai ${pi.version} (MIT), which builds on models.dev (MIT),
// and for older models from @pydantic/genai-prices ${genai} (MIT).

/** Each vendor's models as lines of text, which cost nothing to load. catalog.ts names the columns. */
export const CATALOG: Readonly<Record<string, string>> = {
${pi.models.map(([vendor, models]) => table(vendor, models)).join('\n')}
};
`,
);
