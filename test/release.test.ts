// What release 0.1 (commit 2f242c6) wrote and offered. The fixture is that release's own output: never regenerate it.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import * as library from "../src/index.js";
import { RULES } from "../src/translate/catalogue.js";
import { PACKAGE_ROOT, workspace } from "./helpers/cli.js";

const FIXTURE = join(PACKAGE_ROOT, "fixtures/release-0.1");
const released = JSON.parse(readFileSync(join(FIXTURE, "interface.json"), "utf8"));

function storedProject() {
  const space = workspace();
  cpSync(join(FIXTURE, "project"), space.root, { recursive: true, verbatimSymlinks: true });
  return space;
}

const fieldsOf = (value, path = "") =>
  value && typeof value === "object"
    ? Object.entries(value).flatMap(([key, one]) =>
        fieldsOf(one, Array.isArray(value) ? `${path}[]` : `${path}.${key}`),
      )
    : [`${path}: ${typeof value}`];

describe("what users stored with release 0.1", () => {
  it("gives the same sources from its config and mappings", () => {
    const space = storedProject();
    const before = space.snapshot("hip");
    expect(space.run().status).toBe(0);
    for (const path of ["main.cu", "alias.cu", "vendored/old.cu"]) expect(space.read(`hip/${path}`)).toBe(before[path]);
    expect(space.run("--check").status).toBe(0);
  });

  it("has its output folder updated, and its old files removed", () => {
    const space = storedProject();
    space.write("cuda/main.cu", "void f() { cudaFree(0); }\n");
    space.exec("rm", ["cuda/vendored/old.cu"]);
    expect(space.run().status).toBe(0);
    expect(space.read("hip/main.cu")).toContain("hipFree(0)");
    expect(space.list("hip")).not.toContain("vendored/old.cu");
  });

  it("keeps an edit by hand in that folder", () => {
    const space = storedProject();
    space.write("hip/main.cu", "// mine\n");
    space.run();
    expect(space.read("hip/main.cu")).toContain("// mine");
  });
});

describe("the interface of release 0.1", () => {
  it("has every flag", () => {
    const flags = workspace()
      .run("--help")
      .stdout.match(/--?[\w-]+/g);
    expect(flags).toEqual(expect.arrayContaining(released.flags));
  });

  it("has every rule id", () => expect([...RULES.keys()]).toEqual(expect.arrayContaining(released.rules)));

  it("has every export", () => expect(Object.keys(library)).toEqual(expect.arrayContaining(released.exports)));

  it("has every field of the JSON report", () => {
    const report = JSON.parse(storedProject().run("--format", "json").stdout);
    expect(fieldsOf(report)).toEqual(expect.arrayContaining(released.reportFields));
  });

  it("has its exit codes", () => {
    const space = storedProject();
    expect(space.run("--fail-on", "warning").status).toBe(1);
    expect(space.run("--no-such-flag").status).toBe(2);
  });
});
