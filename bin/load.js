// Loads dist/cli.cjs with the bytecode that the build saved, which halves the time to start.
// Node checks that the bytecode is its own version's, and compiles the source where it is not.
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const filename = join(__dirname, "../dist/cli.cjs");
const bytecodeFile = `${filename}.bytecode`;

function readBytecode() {
  try {
    return readFileSync(bytecodeFile);
  } catch {
    return undefined;
  }
}

exports.load = () => {
  const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData: readBytecode() });
  const module = { exports: {} };
  script.runInThisContext()(module, require, filename, (name) => import(name));
  return { start: module.exports.start, script, bytecodeFile };
};
