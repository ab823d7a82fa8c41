#!/usr/bin/env node
// From version 22, Node keeps compiled code between runs, and checks it against the source.
require("node:module").enableCompileCache?.();
try {
  require("../dist/cli.cjs").start();
} catch (error) {
  if (error.code !== "MODULE_NOT_FOUND") throw error;
  const folder = require("node:path").dirname(__dirname);
  process.stderr.write(`hipify-ts: error: it is not built yet; run \`npm ci\` in ${folder}\n`);
  process.exitCode = 2;
}
