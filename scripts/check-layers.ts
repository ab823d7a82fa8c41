// Part of the lint: each folder of src/ imports only from those before it.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import glob from "fast-glob";

const LAYERS =
  "text mappings scan parse facts model ptx rules keep fortran build translate files config explain port verify report compat cli".split(
    " ",
  );

const layerOf = (path: string): number => LAYERS.indexOf(path.split("/")[1] ?? "");

for (const path of glob.sync("src/*/**/*.ts")) {
  const imports = [...readFileSync(path, "utf8").matchAll(/from "(\.[^"]*)"/g)].map(([, name = ""]) => name);
  const wrong = imports.filter((name) => layerOf(posix.join(posix.dirname(path), name)) > layerOf(path));
  if (layerOf(path) < 0) console.error(`${path}: its folder is not among the layers`);
  for (const name of wrong) console.error(`${path}: imports ${name}, which comes later in the flow`);
  if (layerOf(path) < 0 || wrong.length > 0) process.exitCode = 1;
}
