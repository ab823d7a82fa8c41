// Each difference that scripts/vendors measured must end as a rewrite, or as a finding at a use where it matters.
import { describe, expect, it } from "vitest";
import { differences, resultDifferences } from "../../src/mappings/differences.js";
import { Names } from "../../src/mappings/tables.js";
import { translate } from "../../src/translate/translate-text.js";

const { constants, enums, layouts, handles, fields, tags, failing } = differences();
const HEADERS = "#include <cuda.h>\n#include <cuda_runtime.h>\n";

/** The names for which a use draws no finding of the rule. */
function unreported(names: string[], rule: string, use: (name: string) => string): string[] {
  expect(names.length).toBeGreaterThan(0);
  return names.filter(
    (name) => !translate(HEADERS + use(name), { inlineSupport: false }).findings.some((one) => one.rule === rule),
  );
}

describe("every measured difference is handled:", () => {
  it("constants", () => {
    expect(unreported(Object.keys(constants), "enum-number", (name) => `int next() { return ${name} + 1; }`)).toEqual(
      [],
    );
  });

  it("enums", () => {
    const use = (name: string) => `bool is(${name} value) { return value == ${enums[name].find((one) => one >= 0)}; }`;
    expect(unreported(Object.keys(enums), "enum-number", use)).toEqual([]);
  });

  it("layouts", () => {
    const use = (name: string) =>
      `struct R { char tag; ${name} part; };\nvoid save(R *r, FILE *f) { fwrite(r, sizeof(R), 1, f); }`;
    expect(unreported(Object.keys(layouts), "type-layout", use)).toEqual([]);
  });

  it("handles", () => {
    expect(unreported(handles, "handle-number", (name) => `int narrow(${name} handle) { return handle; }`)).toEqual([]);
  });

  it("fields", () => {
    const all = Object.entries(fields).flatMap(([type, own]) => Object.keys(own).map((field) => `${type} ${field}`));
    const use = (pair: string) => `int size(${pair.split(" ")[0]} *s) { return sizeof(s->${pair.split(" ")[1]}); }`;
    expect(unreported(all, "struct-field", use)).toEqual([]);
  });

  it("tags", () => {
    const isKept = (name: string) =>
      translate(`${HEADERS}struct ${name} *one;`).text.includes(`struct ${Names.under([]).get(name).hip} *one`);
    expect(Object.keys(tags).filter(isKept)).toEqual([]);
  });

  it("functions that can only fail", () => {
    const unsupplied = Object.keys(failing).filter((name) => !Names.under([]).get(name).support);
    expect(unreported(unsupplied, "always-fails", (name) => `void f() { ${name}(0); }`)).toEqual([]);
  });

  it("results of device functions", () => {
    const use = (name: string) => `__device__ void f(float x) { ${name}(x); }`;
    expect(unreported(Object.keys(resultDifferences()), "result-differs", use)).toEqual([]);
  });
});
