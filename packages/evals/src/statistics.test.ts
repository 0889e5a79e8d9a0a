import { expect, test } from 'vitest';
import { exactTest, holm, passAll, passRate, wilson } from './statistics.js';

const count = (passed, failed) => ({ passed, failed });
const near = (...values) => values.map((value) => expect.closeTo(value, 4));
const times = (n, item) => Array.from({ length: n }, () => item);

// The expected values in this file are SciPy's (binomtest, fisher_exact, hypergeom) and statsmodels' (multipletests).
test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])("Wilson's interval for %i of %i", (passed, n, low, high) => {
  expect(wilson(passed / n, n)).toEqual(near(low, high));
});

test('repeating cases whose trials agree does not narrow the interval', () => {
  const once = [...times(7, count(1, 0)), ...times(3, count(0, 1))];
  const often = once.map(({ passed, failed }) => count(passed * 50, failed * 50));
  expect(passRate(once).interval).toEqual(near(0.3968, 0.8922));
  expect(passRate(often).interval).toEqual(near(0.3968, 0.8922));
  expect(passRate(times(10, count(7, 3))).interval).toEqual(near(0.3968, 0.8922));
});

test('a failed trial never raises the interval', () => {
  const suite = (failed: number) => [...Array(4).fill({ passed: 10, failed: 0 }), { passed: 10 - failed, failed }];
  const lows = Array.from({ length: 11 }, (_, failed) => passRate(suite(failed)).interval[0]);
  expect(lows).toEqual(lows.toSorted((a, b) => b - a));
});

test('pass^k is C(passed, k) / C(trials, k)', () => {
  expect([1, 3, 8, 9].map((k) => passAll(count(8, 2), k))).toEqual(near(0.8, 56 / 120, 1 / 45, 0));
});

test("for one case the test is Fisher's", () => {
  expect(exactTest([[count(3, 1), count(1, 3)]])).toBeCloseTo(0.485714, 6);
  expect(exactTest([[count(1, 9), count(11, 3)]])).toBeCloseTo(0.002759, 6);
  expect(exactTest([[count(5100, 4900), count(4900, 5100)]])).toBeCloseTo(0.004887, 6);
});

test("for one trial of each case the test is McNemar's", () => {
  const pairs = (better, worse) => [
    ...times(better, [count(0, 1), count(1, 0)]),
    ...times(worse, [count(1, 0), count(0, 1)]),
    ...times(30, [count(1, 0), count(1, 0)]),
  ];
  expect([pairs(0, 0), pairs(6, 0), pairs(10, 2), pairs(1050, 950)].map(exactTest)).toEqual(
    near(1, 0.03125, 0.038574, 0.026824),
  );
});

test('several cases with several trials are summed as strata', () => {
  const strata = [
    [0, 6, 0, 5],
    [3, 3, 0, 6],
    [6, 0, 2, 4],
    [5, 1, 6, 0],
    [2, 0, 5, 0],
  ];
  expect(exactTest(strata.map(([a, b, c, d]) => [count(a, b), count(c, d)]))).toBeCloseTo(0.03994, 5);
});

test("Holm's adjustment", () => {
  expect(holm([0.04, 0.01, 0.03, 0.005])).toEqual(near(0.06, 0.03, 0.06, 0.02));
});
