import { Ajv } from "ajv";
import { describe, expect, it } from "vitest";
import { readPackageFile } from "../../src/package-root.js";
import { githubAnnotations } from "../../src/report/github.js";
import { jsonReport } from "../../src/report/json.js";
import { sarifReport } from "../../src/report/sarif.js";
import { file, finding, OPTIONS, ported, resultHolding, resultOf, typicalResult } from "./results.js";

describe("JSON", () => {
  it("keeps its shape", () => {
    expect(jsonReport(typicalResult(), OPTIONS)).toMatchSnapshot();
  });

  it("follows its schema, and has no field that the schema leaves out", async () => {
    const closed = JSON.parse(readPackageFile("schema/report.schema.json"), (_, value) =>
      value?.type === "object" ? { ...value, additionalProperties: false } : value,
    );
    const validate = new Ajv().compile(closed);
    for (const result of [await ported(), typicalResult(), resultOf([]), resultHolding("x")]) {
      validate(JSON.parse(jsonReport(result, { ...OPTIONS, notes: true })));
      expect(validate.errors).toBeNull();
    }
  });

  it("lists notes on request, and does not depend on time or on where the project is", () => {
    const result = typicalResult();
    expect(JSON.parse(jsonReport(result, { ...OPTIONS, notes: true })).findings).toHaveLength(5);
    const files = result.files.map((one) => ({ ...one, seconds: 9 }));
    expect(jsonReport({ ...result, files, seconds: 9, root: "/b", destination: "/c" }, OPTIONS)).toBe(
      jsonReport(result, OPTIONS),
    );
  });
});

describe("SARIF", () => {
  const runOf = (...files: Parameters<typeof resultOf>[0]) => JSON.parse(sarifReport(resultOf(files), OPTIONS)).runs[0];

  it("keeps its shape", () => {
    const result = resultOf(typicalResult().files.slice(1), { failures: ["cannot read a.cu"] });
    expect(sarifReport(result, { ...OPTIONS, notes: true })).toMatchSnapshot();
  });

  it("describes each rule that a result names", async () => {
    const { tool, results } = runOf(...(await ported()).files);
    expect(results).toHaveLength(3);
    for (const { ruleId, ruleIndex } of results) {
      expect(tool.driver.rules[ruleIndex]).toMatchObject({ id: ruleId, help: { markdown: expect.any(String) } });
    }
    expect(tool.driver.rules[0].shortDescription.text).toContain("compute capability");
  });

  it.each([
    ["./src/a b#1?%.cu", "src/a%20b%231%3F%25.cu"],
    ["c:é[0].cu", "c%3A%C3%A9%5B0%5D.cu"],
    ["<stdin>", "%3Cstdin%3E"],
    ["\ud800.cu", "%EF%BF%BD.cu"],
    ["/x y/[a]#.cu", "file:///x%20y/%5Ba%5D%23.cu"],
  ])("gives %j the URI %s", (path, uri) => {
    const [{ locations }] = runOf(file(path, [finding("x", "x")])).results;
    expect(locations[0].physicalLocation.artifactLocation.uri).toBe(uri);
  });

  it("keeps code in a message from reading as a placeholder or a link", () => {
    const [{ message }] = runOf(file("a.cu", [finding("x", "x", { message: "t[i](0) = {0}, a[1]" })])).results;
    expect(message.text).toBe("t\\[i\\](0) = {{0}}, a[1]. Use another.");
  });

  it("keeps fingerprints when lines move, and tells equal lines apart", () => {
    const prints = (indent: string, ...lines: number[]) =>
      runOf(
        file(
          "a.cu",
          lines.map((line) => finding(`${indent}x;`, "x", { line })),
        ),
      ).results.map(({ partialFingerprints }: { partialFingerprints: object }) => partialFingerprints);
    expect(prints("", 1, 2)).toEqual(prints("  ", 11, 15));
    expect(prints("", 1, 2)[0]).not.toEqual(prints("", 1, 2)[1]);
  });
});

describe("GitHub annotations", () => {
  it("words failures and each severity", () => {
    const result = { ...typicalResult(), failures: ["cannot read a.cu"] };
    expect(githubAnnotations(result, { notes: true })).toMatchInlineSnapshot(`
      "::error title=hipify-ts::cannot read a.cu
      ::error file=src/blur.cu,line=4,col=3,endColumn=10,title=hipify-ts some-rule::nppiFree has no HIP counterpart%0AUse RPP.
      ::error file=src/blur.cu,line=9,col=3,endColumn=10,title=hipify-ts some-rule::nppiFree has no HIP counterpart%0AUse RPP.
      ::error file=src/blur.cu,line=12,col=3,endColumn=10,title=hipify-ts some-rule::nppiCopy has no HIP counterpart%0AUse RPP.
      ::warning file=src/sum.cu,line=7,col=18,endColumn=19,title=hipify-ts wide-warp::this takes a warp for 32 lanes%0AUse another.
      ::notice file=src/sum.cu,line=8,col=1,endColumn=3,title=hipify-ts choice::this needs a header%0AKeep it.
      "
    `);
    expect(githubAnnotations(result, { notes: false })).not.toContain("::notice");
  });

  it("escapes what would end a property", () => {
    const result = resultOf([file("./a,line=9::%.cu", [finding("x", "x")])]);
    expect(githubAnnotations(result, {})).toContain("::error file=a%2Cline=9%3A%3A%25.cu,line=1,");
  });
});
