// `npm run fuzz` runs the properties for much longer, from a new seed.
import fc from "fast-check";

const { FUZZ_RUNS } = process.env;
fc.configureGlobal(FUZZ_RUNS ? { numRuns: Number(FUZZ_RUNS) } : { numRuns: 150, seed: 20_261_225 });

export const holds = <T>(values: fc.Arbitrary<T>, check: (value: T) => unknown) =>
  fc.assert(fc.property(values, (value) => void check(value)));
