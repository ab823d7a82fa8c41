// Bundles the library, the worker and the command line, and saves the command line's bytecode after a trial run.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const common = {
  absWorkingDir: process.cwd(),
  bundle: true,
  packages: "external",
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

const [cli] = buildSync({
  ...common,
  entryPoints: ["src/cli/main.ts"],
  format: "cjs",
  write: false,
  // Every run needs commander, which starts faster as part of the bytecode.
  alias: { commander: "./node_modules/commander/index.js" },
  legalComments: "none",
  define: { "import.meta.url": "bundleUrl" },
  banner: {
    js:
      `/* With commander:\n${readFileSync("node_modules/commander/LICENSE", "utf8")}*/\n` +
      '(function (module, require, filename, importPackage) {"use strict";const bundleUrl = require("node:url").pathToFileURL(filename).href;',
  },
  footer: { js: "})" },
}).outputFiles;
// A script that is loaded with bytecode cannot import, so bin/load.js does it. It reads the script as ASCII.
const text = cli.text
  .replaceAll('import("', 'importPackage("')
  .replace(/[\u0080-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
for (const name of readdirSync("dist")) if (name.endsWith(".bytecode")) rmSync(`dist/${name}`, { force: true });
writeFileSync(`dist/cli.${process.pid}`, text);
renameSync(`dist/cli.${process.pid}`, "dist/cli.cjs");

const TRIAL = `
  const fs = require("node:fs");
  const { start, script, bytecodeFile } = require("./bin/load.js").load();
  start("hipify-ts", ["examples", ...["fixtures"].filter(fs.existsSync), "--no-config"])
    .then(() => start("hipify-ts", ["examples/heat/solver.cu", "--no-config"]))
    .then(() => {
      fs.writeFileSync(bytecodeFile + process.pid, script.createCachedData());
      fs.renameSync(bytecodeFile + process.pid, bytecodeFile);
    });`;
execFileSync(process.execPath, ["--input-type=commonjs", "--eval", TRIAL], { stdio: "ignore" });
