import { expect, test } from 'vitest';
import { calculate } from './index.js';

const run = (expression) => calculate(expression, { maxCpuMs: 20_000 });

test.each([
  ['5 km + 300 m', '5.3 km'],
  ['5 ft + 3 in to cm', '160.02 cm'],
  ['2 in in cm', '5.08 cm'],
  ['100 km / 2 h', '50 km / h'],
  ['60 mph * 30 min', '30 mi'],
  ['36 km/h to m/s', '10 m / s'],
  ['2 kg * 3 m/s^2 to N', '6 N'],
  ['1 mi / 1 ft', '5280'],
  ['1 L / (1 cm)^3', '1000'],
  ['sqrt(5 m * 20 cm)', '1 m'],
  ['-40 degC to degF', '-40 degF'],
  ['98.6 degF to degC', '37 degC'],
  ['1 EiB to B', '1152921504606846976 B'],
  ['1 hp to lbf ft/s', '550 lbf ft / s'],
  ['1 psi to lbf/inch^2', '1 lbf / inch^2'],
  ['sin(30 deg)', '0.5'],
  ['pi rad to deg', '180 deg'],
  ['mean(1 m, 50 cm)', '0.75 m'],
  ['var(1 m, 3 m)', '2 m^2'],
  ['round(5 km to mi, 2)', '3.11 mi'],
])('%s is exactly %s', async (expression, result) => {
  expect(await run(expression)).toEqual({ result });
});

test.each([
  ['1 m + 1', /do not match/],
  ['100 C to F', /degC/],
  ['5 ft 3 in', /5 ft 3 in/],
  ['1/2 km', /two ways/],
  ['20 degC + 5 degC', /only be converted/],
  ['1 km to m + 5 m', /only a unit/],
  ['ln(2 m)', /cannot have the unit m/],
  ['m^1e9', /whole power/],
  ['constructor', /no constant/],
])('%s is refused with %s', async (expression, message) => {
  await expect(run(expression)).rejects.toThrow(message);
});
