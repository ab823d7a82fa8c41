import { inflateSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { htmlReport } from "../../src/report/html/index.js";
import type { PageData, PageSource } from "../../src/report/html/page-types.js";
import { splitLines } from "../../src/report/line-changes.js";
import { OPTIONS, ported, resultOf, typicalResult } from "./results.js";

function overviewText(page: string): string {
  const overview = /<main id="overview".*?<\/main>/s.exec(page)?.[0] ?? "";
  const lines = overview.replaceAll("\n", " ").split(/<\/(?:h\d|p|li|summary|strong)>/);
  return lines
    .map((line) => line.replace(/(<[^>]*>|\s)+/g, " ").trim())
    .filter(Boolean)
    .join("\n");
}

describe("the page's text", () => {
  it("words the overview, which needs no script", () => {
    expect(overviewText(htmlReport(typicalResult(), OPTIONS))).toMatchSnapshot();
  });

  it("copes with a project that has no CUDA", () => {
    const page = htmlReport(resultOf([]), OPTIONS);
    expect(overviewText(page)).toContain("There is nothing to translate.");
    expect(page).not.toContain("NaN");
  });

  it("refers to nothing outside itself, not even the project's folder", async () => {
    const result = await ported();
    const page = htmlReport(result, OPTIONS);
    expect(page).not.toMatch(/\b(src|href)="(?!#|data:)|url\(|^import |^export /m);
    expect(page).not.toContain(result.root);
  });

  it("holds both sides of each file that has something to show", async () => {
    const result = await ported();
    const { files }: PageData = JSON.parse(
      /type="application\/json">(.*?)<\/script>/.exec(htmlReport(result, OPTIONS))?.[1] ?? "",
    );
    expect(files.map(({ path }) => path)).toEqual(["filters/blur.cu", "kernels/bounds.cu", "main.cu"]);
    for (const [index, { source = "" }] of files.entries()) {
      const { before, changes }: PageSource = JSON.parse(String(inflateSync(Buffer.from(source, "base64"))));
      const lines = splitLines(before);
      for (const { at, removed, added } of changes.toReversed()) lines.splice(at, removed, ...added);
      expect({ before, after: lines.join("") }).toEqual(result.files[index]?.texts);
    }
  });
});
