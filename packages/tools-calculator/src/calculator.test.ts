import { callTool } from '@x/agent-base';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seed } from '../../../scripts/seed.mjs';
import { calculate, calculatorTools } from './index.js';

const resultOf = async (expression) => (await calculate(expression, { maxCpuMs: 20_000 })).result;

// The values come from Python's math and statistics modules.
test.each([
  ['sqrt(0.7)', 0.8366600265340756],
  ['exp(0.7)', 2.0137527074704766],
  ['ln(0.7)', -0.35667494393873245],
  ['log(0.7)', -0.1549019599857432],
  ['log2(0.7)', -0.5145731728297583],
  ['sin(0.7)', 0.644217687237691],
  ['cos(0.7)', 0.7648421872844885],
  ['tan(0.7)', 0.8422883804630794],
  ['csc(0.7)', 1.552270326957104],
  ['sec(0.7)', 1.3074592597335937],
  ['cot(0.7)', 1.1872418321266793],
  ['asin(0.7)', 0.775397496610753],
  ['acos(0.7)', 0.7953988301841436],
  ['atan(0.7)', 0.6107259643892086],
  ['sinh(0.7)', 0.7585837018395334],
  ['cosh(0.7)', 1.255169005630943],
  ['tanh(0.7)', 0.6043677771171636],
  ['csch(0.7)', 1.3182460914662975],
  ['sech(0.7)', 0.796705459992875],
  ['coth(0.7)', 1.654621635802629],
  ['asinh(0.7)', 0.6526665660823557],
  ['atanh(0.7)', 0.8673005276940531],
  ['floor(0.7)', 0],
  ['ceil(0.7)', 1],
  ['round(0.7)', 1],
  ['abs(-0.7)', 0.7],
  ['acosh(1.7)', 1.123230982587296],
  ['atan2(-1, -2)', -2.677945044588987],
  ['log(5, 3)', 1.4649735207179269],
  ['mean([2, 4, 4, 5.5, 7, -9])', 2.25],
  ['median([2, 4, 4, 5.5, 7, -9])', 4.0],
  ['mode([2, 4, 4, 5.5, 7, -9])', 4],
  ['sum([2, 4, 4, 5.5, 7, -9])', 13.5],
  ['count([2, 4, 4, 5.5, 7, -9])', 6],
  ['min([2, 4, 4, 5.5, 7, -9])', -9],
  ['max([2, 4, 4, 5.5, 7, -9])', 7],
  ['std([2, 4, 4, 5.5, 7, -9])', 5.759774301133683],
  ['var([2, 4, 4, 5.5, 7, -9])', 33.175],
  ['stdpop([2, 4, 4, 5.5, 7, -9])', 5.257930518115786],
  ['varpop([2, 4, 4, 5.5, 7, -9])', 27.645833333333332],
])('%s is %d, alone and inside an expression', async (call, value) => {
  expect(Number(await resultOf(call))).toBeCloseTo(value, 12);
  expect(Number(await resultOf(call.replace(/[[\]]/g, '')))).toBeCloseTo(value, 12);
  expect(Number(await resultOf(`1 - 3 / (2 + ${call}^2) * ${call}`))).toBeCloseTo(
    1 - (3 / (2 + value ** 2)) * value,
    12,
  );
});

test.each([
  ['1/log(100)', '0.5'],
  ['mean([1,2])+1', '2.5'],
  ['2^64', '18446744073709551616'],
  ['9007199254740993 + 0', '9007199254740993'],
  ['10^80 + 1 - 10^80', '1'],
  ['2**3**2', '512'],
  ['-2^2', '-4'],
  ['(-2)^3', '-8'],
  ['2^-2', '0.25'],
  ['0^0', '1'],
  ['(-1)^(10^400 + 1)', '-1'],
  ['0.1 + 0.2', '0.3'],
  ['1/3*3', '1'],
  ['123456789012345678.25 + .5', '123456789012345678.75'],
  ['1.5e-30 * 2', '3e-30'],
  ['7 mod 3 + 1', '2'],
  ['-7 mod 3', '2'],
  ['7 mod -3', '-2'],
  ['5.5 mod 2', '1.5'],
  ['2^1000 mod 7', '2'],
  ['25!', '15511210043330985984000000'],
  ['sin(pi)', '0'],
  ['sin(pi/6)', '0.5'],
  ['tan(pi/4)', '1'],
  ['floor(sqrt(2)^2)', '2'],
  ['floor(1 - exp(-200))', '0'],
  ['ceil(log(1000))', '3'],
  ['acos(sqrt(2)^2/2)', '0'],
  ['sqrt(2^200)', '1267650600228229401496703205376'],
  ['27^(1/3)', '3'],
  ['ln(e^3)', '3'],
  ['round(2.5) + round(-0.5)', '2'],
  ['round(1.005, 2)', '1.01'],
  ['round(1250, -2)', '1300'],
  ['median(3, 1, 2)', '2'],
  ['mode(3, 1, 3, 1, 2)', '[1, 3]'],
  ['sum([]) + count([])', '0'],
  ['\ufeff SQRT(16) ×\r\n 2 − 2(3) ÷ 6', '7'],
])('%s is exactly %s', async (expression, result) => {
  expect(await calculate(expression, { maxCpuMs: 20_000 })).toEqual({ result });
});

test.each([
  ['pi', '3.14159265358979'],
  ['e', '2.71828182845905'],
  ['1e100 + pi - 1e100', '3.14159265358979'],
  ['exp(1e-60/3) - 1', '3.33333333333333e-61'],
  ['sin(1e22)', '-0.852200849767189'],
  ['sqrt(2) * 1e17', '1.4142135623731e+17'],
  ['(1 + 1e-6)^1e6', '2.71828046931938'],
  ['1 + 1e-50', '1'],
  ['atan2(-sin(pi), -1)', '3.14159265358979'],
])('%s is rounded to %s, and says so', async (expression, result) => {
  expect(await calculate(expression, { maxCpuMs: 20_000 })).toEqual({ result, rounded: true });
});

test('gives more digits on request', async () => {
  expect((await calculate('pi', { digits: 30 })).result).toBe('3.14159265358979323846264338328');
  expect(() => calculatorTools({ digits: 0 })).toThrow(/digits/);
});

test('agrees with BigInt on integers of any size', async () => {
  const big = fc.bigInt(-(10n ** 90n), 10n ** 90n);
  const property = fc.asyncProperty(big, big, fc.bigInt(1n, 10n ** 40n), async (a, b, c) => {
    expect(await resultOf(`(${a}) / ${c} * (${b}) * ${c} - (${b})^3`)).toBe(String(a * b - b ** 3n));
  });
  await fc.assert(property, { seed });
});

test('agrees with Math from tiny arguments to large ones', async () => {
  const name = fc.constantFrom('sin', 'cos', 'tan', 'atan', 'sinh', 'cosh', 'tanh', 'asinh', 'exp');
  const property = fc.asyncProperty(
    name,
    fc.integer({ min: 1, max: 500 }),
    fc.integer({ min: 0, max: 80 }),
    fc.constantFrom(1, -1),
    async (f, n, shift, sign) => {
      expect(Number(await resultOf(`${f}(${sign * n} / 2^${shift})`)) / Math[f]((sign * n) / 2 ** shift)).toBeCloseTo(
        1,
        12,
      );
    },
  );
  await fc.assert(property, { seed, numRuns: 200 });
});

test.each([
  ...['1/0', '1 mod 0', '0^-1', '1/sin(pi)', '1/(sqrt(2)^2 - 2)'].map((input) => [input, /Division by zero/]),
  ...[
    'sqrt(-1)',
    'ln(0)',
    'log(-1)',
    'asin(1 + 1e-60)',
    'acosh(0.5)',
    'atanh(1)',
    'tan(pi/2)',
    'cot(0)',
    'csc(pi)',
    'coth(0)',
    'atan2(0, 0)',
    'std(1)',
    'mean([])',
  ].map((input) => [input, /has no value here/]),
  ...['x = 1', 'f(x) = x', 'import("fs")', '1; 2', '1:9', '1 # 2'].map((input) => [input, /Cannot read/]),
  ['(-8)^0.5', /whole exponent/],
  ['constructor(1)', /no function/],
  ['pi.constructor', /Use only/],
  ['sin(1)\ncos(1)', /one expression a call/],
  ['5 x', /no variables/],
  ['Infinity', /decimal number/],
  ['1 and 2', /no operator/],
  ['200 * 15%', /percentage/],
  ['100 + 10% - 5', /percentage/],
  ['sum(1,000, 2)', /separators/],
  ['6/2(1+2)', /two ways/],
  ['pi/2pi', /two ways/],
  ['mode(1, 2) + 1', /tie/],
  ['sin(1, 2)', /takes 1 argument/],
  ['2 * (3 +', /near "2 \* \(3 \+"/],
  [' ', /empty/],
  ['1e400 + pi - 1e400', /digits are lost/],
])('%s is refused with %s', async (expression, message) => {
  await expect(resultOf(expression)).rejects.toThrow(message);
});

test.each([
  ...['9^9^9^9', '0.5^1e30', '1e999999999', '1e9!', 'exp(1e9)', 'cosh(1e12)', '10^9999 * 10'].map((input) => [
    input,
    'too_large',
  ]),
  ['sin(1e9999)', 'domain'],
  ['('.repeat(40_000), 'too_large'],
  [`${'-'.repeat(90_000)}1`, 'too_large'],
  [`${'1^'.repeat(40_000)}1`, 'too_large'],
  ['1'.repeat(100_001), 'too_large'],
  [`${'3000!*0+'.repeat(12_000)}1`, 'timeout'],
])('exhausting expression %# is refused', async (expression, code) => {
  await expect(calculate(expression)).rejects.toMatchObject({ code });
});

test('a long sum does not overflow the stack', async () => {
  expect(await resultOf(`${'0.1+'.repeat(20_000)}0`)).toBe('2000');
});

test('a long sum of inexact terms keeps its digits', async () => {
  expect(await resultOf(`${'sqrt(2)+'.repeat(1000)}0`)).toBe('1414.2135623731');
  expect(await resultOf(`${'sqrt(4)+'.repeat(1000)}0`)).toBe('2000');
});

test('the tool gives a result that describes itself', async () => {
  const { value } = await callTool(calculatorTools()[0], { expression: '-2/3' });
  expect(value).toEqual({
    tool: 'calculator',
    success: true,
    data: { result: '-0.666666666666667', rounded: true, fraction: '-2/3' },
  });
});

test.each([
  ['1 - exp(-1000)', '1'],
  ['0.5 + exp(-1000)', '0.5'],
  ['1 + 1e-400', '1'],
  ['cos(1e-150)', '1'],
  ['tanh(400)', '1'],
  ['tanh(-1e9)', '-1'],
  ['log(10^300 - 1)', '300'],
])('%s differs from %s by too little to show, and is marked rounded', async (expression, result) => {
  expect(await calculate(expression, { maxCpuMs: 20_000 })).toEqual({ result, rounded: true });
});

test('floor does not rest on a difference too small to see', async () => {
  const options = { maxCpuMs: 20_000 };
  await expect(calculate('floor(1 - exp(-1000))', options)).rejects.toMatchObject({ code: 'imprecise' });
  await expect(calculate('floor(log(10^300 - 1))', options)).rejects.toMatchObject({ code: 'imprecise' });
  expect(await calculate('floor(log(10^300)) + log2(2^1000)', options)).toEqual({ result: '1300' });
});

test('thousands separators in a spaced list are not taken for more values', async () => {
  await expect(calculate('mean(1,500, 2,500)')).rejects.toThrow('thousands separators');
  await expect(calculate('sum([900, 1,250])')).rejects.toThrow('thousands separators');
  expect(await calculate('round(mean(10,20), 2)')).toEqual({ result: '15' });
});
