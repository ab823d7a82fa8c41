// Loads dist/cli.cjs with the bytecode that the build saved, which halves the time to start.
// Another Node or another machine finds no file of its name, and compiles the source.
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const filename = join(__dirname, "../dist/cli.cjs");
const bytecodeFile = join(__dirname, `../dist/cli-${process.version}-${process.platform}-${process.arch}.bytecode`);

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
