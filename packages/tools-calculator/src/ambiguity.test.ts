import { expect, test } from 'vitest';
import { calculate } from './index.js';

test.each([
  '200*15_%_+_3',
  '100+10_%_-_5',
  '(80−5_%_−_2)',
  '15_%_×_200',
  '15_%_200',
  '200*15_%_(3)',
  '7_%_-_3',
  '(1+2)_%_pi',
])('%s is refused with any spaces', async (form) => {
  for (let spaces = 0; spaces < 8; spaces++) {
    let gap = 0;
    const expression = form.replaceAll('_', () => ((spaces >> gap++) & 1 ? ' ' : ''));
    await expect(calculate(expression), expression).rejects.toThrow(/percentage.*mod\(a, b\)/);
  }
});

test.each([
  'sum(1,234.50)',
  'mean(1,200,1,350)',
  'log(65,536)',
  'max(1 ,234)',
  'sum(1, 000)',
  'sum(1,23,456)',
  'sum(1,5, 2,5)',
  'sum(1.234,56)',
  'pow(1,024,2)',
  'round(2,5)',
])('the comma in %s is refused', async (expression) => {
  await expect(calculate(expression)).rejects.toThrow('thousands separators');
});

test.each(['2024-03-15 - 2024-01-10', '15/03/2024', '3/15/2024 + 30', '(2024/03/15)'])(
  '%s has a date',
  async (text) => {
    await expect(calculate(text)).rejects.toThrow('no dates');
  },
);

test.each([
  ['2024 - 10 - 15', '1999'],
  ['2000/10/50', '4'],
  ['sum(1,2,3)', '6'],
  ['round(2.25,1)', '2.3'],
  ['sum(1, 234.50)', '235.5'],
  ['sum(1000,200.5,300)', '1500.5'],
  ['sum(54.125,44,1.125,10)', '109.25'],
  ['mod(5,100)', '5'],
  ['round(1.234,2)', '1.23'],
  ['10 mod 3', '1'],
  ['1 + 7 mod (-3)', '-1'],
])('%s has one reading', async (expression, result) => {
  expect(await calculate(expression)).toEqual({ result });
});
