// Times the calculator through an agent against mathjs with big numbers, and how soon it refuses exhausting input.
import { createRequire } from 'node:module';
import { calculate, calculatorTools } from '../../packages/tools-calculator/dist/index.js';
import { printHeader, timeImport, timeTool } from '../lib/tool-timing.mjs';

async function cpuMs(expression) {
  const start = process.cpuUsage();
  const { code = 'answered' } = await calculate(expression).catch((error) => error);
  const { user, system } = process.cpuUsage(start);
  return `${code} after ${((user + system) / 1000).toFixed(0)} ms of CPU`;
}

console.log(`The first call, which loads the libraries: ${await cpuMs('1 + 1')}\n`);
const { create, all } = createRequire(new URL('../../packages/tools-calculator/package.json', import.meta.url))(
  'mathjs',
);
const math = create(all, { number: 'BigNumber' });
const terms = (count, term) => Array.from({ length: count }, (_, index) => term(index + 1));

printHeader();
for (const [label, count, build] of [
  ['Arithmetic', 10, (n) => terms(n, (i) => `${i}.25 * ${(i % 9) + 1} / 4`).join(' + ')],
  ['Statistics', 100, (n) => `std([${terms(n, (i) => ((i * 7919) % 1000) / 8).join(', ')}])`],
  ['Functions', 2, (n) => terms(n, (i) => `sin(${i}.3) * sqrt(${i}.7)`).join(' + ')],
]) {
  await timeTool(label, (scale) => {
    const expression = build(count * scale);
    const direct = () => math.evaluate(expression);
    const tools = calculatorTools();
    const expect = direct().toSignificantDigits(15).toString().slice(0, 10);
    return { tools, name: 'calculator', args: { expression }, direct, expect, size: `${count * scale} terms` };
  });
}

console.log();
for (const [label, expression] of Object.entries({
  '9^9^9^9': '9^9^9^9',
  '1e9!': '1e9!',
  'cosh(1e12)': 'cosh(1e12)',
  Factorials: `${'3000!*0+'.repeat(12_000)}1`,
  'Long divisions': `${'3^20000/7^11000+'.repeat(6000)}1`,
  Sines: `${'sin(1e199)+'.repeat(9000)}1`,
  Brackets: '('.repeat(100_000),
}))
  console.log(`${label}: ${await cpuMs(expression)}`);
timeImport('tools-calculator');
