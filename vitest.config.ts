import { defineConfig } from "vitest/config";

// One hipcc run takes seconds on an idle machine, and many times that on two busy cores.
const COMPILER_TIMEOUT_MS = 300_000;

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/helpers/check-toolchain.ts",
    testTimeout: COMPILER_TIMEOUT_MS,
    hookTimeout: COMPILER_TIMEOUT_MS,
    // The default leaves one core idle, which on two cores is half of them.
    maxWorkers: "100%",
  },
});
