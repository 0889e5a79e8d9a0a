// Loading skills against reading their files and parsing their YAML, and the cost of a step as skills are added.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { callTool, createAgent, defineTool, textOf } from '../../packages/agent-base/dist/index.js';
import { loadSkills, skills, watchSkills } from '../../packages/skills/dist/index.js';

// The ES build, which the package uses too.
const yaml = await import('../../packages/skills/node_modules/js-yaml/dist/js-yaml.mjs');
const WORDS = 'invoice ledger deploy review schema migrate chart export audit draft search cache queue report'.split(
  ' ',
);
const STEPS = 200;

function writeSkills(count) {
  const root = mkdtempSync(join(tmpdir(), 'skills-bench-'));
  for (let i = 0; i < count; i++) {
    const words = (length) =>
      Array.from({ length }, (_, n) => WORDS[(i * 7 + n * n + (i >> 3)) % WORDS.length]).join(' ');
    const description = i % 3 ? `${words(35)} topic${i}` : `>\n  ${words(18)}\n  ${words(17)} topic${i}`;
    const extra = i % 2 ? 'license: MIT\nallowed-tools: Read, Bash(git log:*)\nmetadata:\n  version: 1.2\n' : '';
    const body = `# Steps ${i % 2 ? '→' : '-'}\n\n${`${words(40)}.\n\n`.repeat(5 + (i % 40))}`;
    mkdirSync(join(root, `skill-${i}`));
    writeFileSync(
      join(root, `skill-${i}/SKILL.md`),
      `---\nname: skill-${i}\ndescription: ${description}\n${extra}---\n${body}`,
    );
  }
  return root;
}

function readAndParse(root) {
  return readdirSync(root).map((name) => {
    const text = readFileSync(join(root, name, 'SKILL.md'), 'utf8');
    const end = text.indexOf('\n---', 3);
    return { fields: yaml.load(text.slice(4, end)), body: text.slice(end + 4) };
  });
}

async function cpuMs(work, times = 1) {
  const before = process.cpuUsage();
  for (let i = 0; i < times; i++) await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / times;
}

/** Takes turns, so that a busy machine weighs on all alike. */
async function medians(works, times = 1) {
  const samples = works.map(() => []);
  for (let round = 0; round < 11; round++) {
    for (const [i, work] of works.entries()) samples[i].push(await cpuMs(work, times));
  }
  return samples.map((all) => all.sort((a, b) => a - b)[5]);
}

/** A run that loads one skill and then calls a tool at every step. */
function stepper(use, seen = {}) {
  const tools = [defineTool({ name: 'noop', description: '', input: { type: 'object' }, execute: ({ n }) => n })];
  const generate = async ({ messages, instructions }) => {
    const n = messages.length >> 1;
    seen.prompt = instructions.length;
    const [name, args] = n === 0 && use.length > 0 ? ['load_skill', { name: 'skill-1' }] : ['noop', { n }];
    const call = { type: 'tool-call', id: `c${n}`, name, arguments: JSON.stringify(args) };
    const content = [n < STEPS - 1 ? call : { type: 'text', text: 'done' }];
    return { content, finish: 'stop', usage: { input: 0, output: 0, cachedInput: 0 } };
  };
  const agent = createAgent({ model: { id: 'bench/model', generate }, tools, use, maxSteps: STEPS });
  return () => agent.run('go');
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}; CPU time, median of 11`);
const sets = [10, 5000].map((count) => ({ count, root: writeSkills(count), seen: {} }));
try {
  for (const set of sets) {
    const { count, root } = set;
    set.loaded = await loadSkills([root]);
    if (set.loaded.skills.length !== count) throw new Error('Some skills did not load.');
    const [floor, ours] = await medians([() => readAndParse(root), () => loadSkills([root])], count > 10 ? 1 : 200);
    console.log(`load ${count}: ${ours.toFixed(2)} ms, baseline ${floor.toFixed(2)} ms, ${(ours / floor).toFixed(2)}x`);
  }
  for (const set of sets) {
    const ms = await cpuMs(async () => Object.assign(set, { watcher: await watchSkills([set.root]) }));
    console.log(`start watching ${set.count}: ${ms.toFixed(0)} ms`);
  }
  const runs = sets.flatMap(({ loaded, watcher, seen }) => [
    stepper([skills(loaded)], seen),
    stepper([skills(watcher)]),
  ]);
  const [bare, ...steps] = (await medians([stepper([]), ...runs], 5)).map((ms) => ((ms * 1000) / STEPS).toFixed(0));
  console.log(`step, no skills: ${bare} µs`);
  for (const [i, { count, seen }] of sets.entries()) {
    console.log(`step, ${count}: ${steps[2 * i]} µs, watched ${steps[2 * i + 1]} µs; prompt ${seen.prompt} characters`);
  }

  const { loaded, root, watcher } = sets[1];
  const reload = await cpuMs(() => {
    writeFileSync(join(root, 'skill-0/SKILL.md'), '---\nname: skill-0\ndescription: Edited.\n---\n');
    return watcher.settle();
  });
  console.log(`reload after an edit, 5000: ${reload.toFixed(0)} ms`);

  const offered = await skills(loaded).tools({ session: { notes: new Map() } });
  const tool = offered.find(({ name }) => name === 'search_skills');
  const search = async (args) => textOf((await callTool(tool, args)).content);
  const first = await cpuMs(() => search({ query: 'topic0' }));
  let found = 0;
  const all = await cpuMs(async () => {
    for (const { name } of loaded.skills) {
      if ((await search({ query: name.replace('skill-', 'topic') })).includes(`- ${name}:`)) found++;
    }
  });
  console.log(`search: first ${first.toFixed(0)} ms, then ${(all / 5000).toFixed(1)} ms; found ${found} of 5000`);
} finally {
  for (const { root, watcher } of sets) {
    await watcher?.close();
    rmSync(root, { recursive: true });
  }
}
