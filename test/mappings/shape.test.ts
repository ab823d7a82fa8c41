import { Ajv } from "ajv";
import { describe, expect, it } from "vitest";
import { headerMapping } from "../../src/mappings/headers.js";
import { Names, tableNames } from "../../src/mappings/tables.js";
import { isSupportName } from "../../src/translate/support-files.js";
import { entries, filesIn, headers, readMappings } from "./tables.js";

const ajv = new Ajv({ allErrors: true, allowUnionTypes: true, schemas: filesIn("schema").map(readMappings) });
const names = Names.under([]);

describe("the schemas", () => {
  it.each([
    ...filesIn("names").map((file) => [file, "names.json"]),
    ...filesIn("support").map((file) => [file, "support.json"]),
    ...["headers.json", "index.json", "macros.json"].map((file) => [file, file]),
  ])("accept %s", (file, schema) => {
    ajv.validate(schema, readMappings(file));
    expect(ajv.errors).toBeNull();
  });

  it.each([
    { hip: "hipFree" },
    { kind: "function", hipp: "hipFree" },
    { kind: "function", since: 7 },
    { kind: "function", calls: [{ casts: { first: "void*" } }] },
  ])("refuse the entry %j", (entry) => {
    expect(ajv.validate("names.json", { library: "a", api: "b", advice: "c", names: { cudaFree: entry } })).toBe(false);
  });
});

describe("the tables", () => {
  it("are all in the index", () => {
    expect(
      tableNames()
        .map((name) => `names/${name}.json`)
        .sort(),
    ).toEqual(filesIn("names").sort());
  });

  it("hold each name once, where the index finds it", () => {
    expect(entries.filter(({ name, table }) => names.get(name)?.table !== table)).toEqual([]);
  });

  it("have no target that a second run would change or report", () => {
    const changes = (target?: string | null) => {
      const again = target ? names.get(target) : undefined;
      return again && !again.support && again.hip !== target;
    };
    expect(entries.filter(({ hip, roc }) => changes(hip) || changes(roc))).toEqual([]);
    expect(headers.filter(({ hip }) => hip && headerMapping(hip) && headerMapping(hip)?.hip !== hip)).toEqual([]);
  });

  it("say nothing about the target of a name that has none", () => {
    const lacking = entries.filter(({ hip }) => hip === undefined);
    expect(lacking.filter(({ calls, since, caveat, fields }) => calls ?? since ?? caveat ?? fields)).toEqual([]);
  });

  it("point each header at a table and a support file that exist", () => {
    const isThere = isSupportName;
    expect(headers.filter(({ table }) => !tableNames().includes(table))).toEqual([]);
    expect(headers.filter(({ support }) => support && !isThere(support))).toEqual([]);
  });
});
