/** The seed of every property test, fuzzer and kill test. It is fixed unless `SEED` is set, as one CI job does. */
export const seed = Number(process.env.SEED || 1);

if (!Number.isInteger(seed) || seed < 1 || seed > 1_000_000) {
  throw new Error(`SEED must be a whole number from 1 to 1000000, and is "${process.env.SEED}".`);
}

/** A test may check that its cases reached each rare outcome only with the fixed seed, since another can miss one. */
export const isFixedSeed = seed === 1;
