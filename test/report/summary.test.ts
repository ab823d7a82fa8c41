import { describe, expect, it } from "vitest";
import { assess, shareOf } from "../../src/report/assessment.js";
import { PLAIN_STYLE } from "../../src/report/style.js";
import { summaryText } from "../../src/report/summary.js";
import { file, finding, ported, resultOf, typicalResult, use } from "./results.js";

const NARROW = { ...PLAIN_STYLE, columns: 80 };

describe("the assessment", () => {
  it("takes a library's header and names for one cause, ahead of the warnings", async () => {
    const { causes, files, libraries } = assess(await ported());
    expect(causes.map(({ library, severity, rules }) => [library, severity, rules])).toEqual([
      ["nvJPEG", "error", ["unsupported-header", "unsupported-name"]],
      [undefined, "warning", ["compute-capability"]],
    ]);
    expect(causes[1]?.title).toMatch(/compute capability/i);
    expect(files).toEqual({ fix: 1, check: 1, automatic: 1, unchanged: 1 });
    expect(libraries).toContainEqual({ name: "cuBLAS", translated: 3, untranslated: 0 });
  });

  it("asks for the newest release that a translated name needs", () => {
    const uses = [use("a", "L", 1, { since: "7.2" }), use("b", "L", 1, { since: "7.10" })];
    const lacking = use("c", "L", 1, { since: "8.0", converted: false });
    expect(assess(resultOf([file("a.cu", [], [...uses, lacking])])).rocm).toEqual({ release: "7.10", neededBy: ["b"] });
    expect(assess(resultOf([])).rocm).toEqual({ release: "6.4", neededBy: [] });
  });

  it("never rounds a share up to all", () => {
    expect(shareOf({ translated: 99_999, untranslated: 1 })).toBe("99.9%");
  });
});

describe("the summary", () => {
  it("words a port that needs a person", () => {
    expect(summaryText(typicalResult(), NARROW)).toMatchInlineSnapshot(`
      "This port needs a person: 3 places to fix, in 1 of 3 files with CUDA.

      Translated 99.7% of 1,211 CUDA references, 3 lines changed
      Files      1 automatic, 1 to check, 1 to fix, 1 with nothing to change
      ROCm       7.0 or later, for cublasNew
      Libraries  NPP (0%), CUDA runtime, cuBLAS

       Places  Files  What to fix
            3      1  NPP: HIP lacks nppiFree, nppiCopy
       Places  Files  What to check
            1      1  this takes a warp for 32 lanes [wide-warp]
      "
    `);
  });

  it("words an automatic port, one with warnings, an empty one and one with failures", () => {
    const automatic = file("a.cu", [], [use("cudaFree", "CUDA runtime", 1)]);
    const warned = file("b.cu", [finding("x", "x", { severity: "warning" })]);
    const results = [
      resultOf([automatic, warned]),
      resultOf([file("a.c")]),
      resultOf([automatic], { failures: ["no"] }),
    ];
    expect(summaryText(resultOf([automatic]), NARROW)).toMatchInlineSnapshot(`
      "Nothing was found to do by hand without a compiler (see --verify).

      Translated 100% of 1 CUDA reference, 1 line changed
      Files      1 automatic
      ROCm       6.4 or later
      Libraries  CUDA runtime
      "
    `);
    expect(results.map((result) => summaryText(result, NARROW).split("\n\n")[0])).toMatchInlineSnapshot(`
      [
        "This port is automatic, with 1 place to check in 1 of 2 files with CUDA.",
        "There is nothing to translate.
      ",
        "Nothing was found to do by hand without a compiler (see --verify), not counting
      1 file that failed.",
      ]
    `);
  });

  it("fits 80 by 24 however much there is, and accounts for every place", () => {
    const files = Array.from({ length: 60 }, (_, index) => {
      const details = {
        rule: `rule-${index}`,
        severity: index % 2 ? "error" : "warning",
        message: "long ".repeat(40),
      } as const;
      return file(
        `${index}.cu`,
        [finding("x", "x", details)],
        [use(`name${index}`, `library ${index}`, 1, { since: "7.0" })],
      );
    });
    const lines = summaryText(resultOf(files), NARROW).trimEnd().split("\n");
    expect(lines.length).toBeLessThanOrEqual(24);
    expect(lines.filter((line) => line.length > 80)).toEqual([]);
    const table = lines.slice(lines.findIndex((line) => line.includes("Places")));
    expect(table.reduce((sum, line) => sum + (Number(line.slice(0, 7)) || 0), 0)).toBe(60);
  });
});
