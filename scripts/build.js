// Bundles the library, the worker and the command line.
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const common = {
  absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
  bundle: true,
  packages: "external",
  // Node reads the whole bundle at each start.
  minifyWhitespace: true,
  minifySyntax: true,
  platform: "node",
  target: "node20",
  logLevel: "warning",
};

buildSync({
  ...common,
  entryPoints: { index: "src/index.ts", worker: "src/port/worker.ts" },
  format: "esm",
  outdir: "dist",
});

// Node starts a CommonJS program sooner than a module.
buildSync({
  ...common,
  entryPoints: ["src/cli/main.ts"],
  format: "cjs",
  outfile: "dist/cli.cjs",
  define: { "import.meta.url": "bundleUrl" },
  banner: { js: '"use strict";\nconst bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
});
