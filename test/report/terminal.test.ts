import { stripVTControlCharacters } from "node:util";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { findingsOf } from "../../src/report/findings.js";
import { ProgressBar } from "../../src/report/progress.js";
import { PLAIN_STYLE, terminalStyle } from "../../src/report/style.js";
import { summaryText } from "../../src/report/summary.js";
import { terminalFindings } from "../../src/report/terminal.js";
import { finding, typicalResult } from "./results.js";

function frame(sourceLine: string, marked: string, column?: number): string[] {
  const one = { path: "a.cu", ...finding(sourceLine, marked, column ? { column } : {}) };
  return terminalFindings([one], { ...PLAIN_STYLE, columns: 60 })
    .split("\n")
    .filter((line) => line.includes("|"));
}

describe("findings on a terminal", () => {
  it("shows a frame and the advice once for a group, with errors last", () => {
    expect(terminalFindings(findingsOf(typicalResult(), true), PLAIN_STYLE)).toMatchInlineSnapshot(`
      "src/sum.cu:8:1: note: this needs a header [choice]
          8 | min(a, b)
            | ^^^
        help: Keep it.

      src/sum.cu:7:18: warning: this takes a warp for 32 lanes [wide-warp]
          7 |     int lane = id % 32;
            |                     ^^
        help: Use another.

      src/blur.cu:4:3: error: nppiFree has no HIP counterpart [some-rule]
          4 |   nppiFree(image);
            |   ^^^^^^^^
        help: Use RPP.
        also: src/blur.cu:9:3
              src/blur.cu:12:3 nppiCopy has no HIP counterpart

      "
    `);
    expect(terminalFindings([], PLAIN_STYLE)).toBe("");
  });

  it("counts the repeats that it does not list", () => {
    const many = Array.from({ length: 30 }, (_, index) => ({ path: `${index % 3}.cu`, ...finding("x", "x") }));
    expect(terminalFindings(many, PLAIN_STYLE)).toContain("and 25 more in 3 files");
  });

  it("keeps the carets under the text in a long line", () => {
    const [code = "", carets = ""] = frame(`${"a + ".repeat(40)}target${" + b".repeat(40)}`, "target");
    expect(code).toMatch(/\| ….* target .*…$/);
    expect(code.length).toBeLessThanOrEqual(60);
    expect(carets.indexOf("^^^^^^")).toBe(code.indexOf("target"));
  });

  it("allows for wide and combining characters", () => {
    expect(frame("/* 行列 e\u0301 */ x", "x")[1]).toBe(`      | ${" ".repeat(13)}^`);
  });

  it("leaves the frame out where the place is past the kept part of the line", () => {
    expect(frame("abc", "a", 900)).toEqual([]);
  });
});

describe("the style", () => {
  it.each([
    [true, {}, true],
    [false, {}, false],
    [true, { NO_COLOR: "1" }, false],
    [true, { NO_COLOR: "" }, true],
    [true, { TERM: "dumb" }, false],
    [true, { FORCE_COLOR: "0" }, false],
    [false, { FORCE_COLOR: "1", NO_COLOR: "1" }, true],
  ])("terminal %s with %o has colour: %s", async (isTTY, env, hasColour) => {
    expect((await terminalStyle({ isTTY }, env)).chalk.red("x")).toBe(hasColour ? "\x1b[31mx\x1b[39m" : "x");
  });

  it("takes a terminal's width, within limits", async () => {
    const styles = await Promise.all([0, 10, 90, 400].map((columns) => terminalStyle({ isTTY: true, columns }, {})));
    expect(styles.map(({ columns }) => columns)).toEqual([100, 40, 90, 120]);
  });

  it("lays text out the same with and without colour", async () => {
    const result = typicalResult();
    const [coloured = "", plain] = [await terminalStyle({}, { FORCE_COLOR: "1" }), PLAIN_STYLE].map(
      (style) => summaryText(result, style) + terminalFindings(findingsOf(result, true), style),
    );
    expect(coloured).not.toBe(plain);
    expect(stripVTControlCharacters(coloured)).toBe(plain);
  });
});

describe("the progress bar", () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  /** What is written when a file is done after each of these pauses. */
  function written(pauses: number[], stream: { isTTY: boolean; columns?: number }, env = {}): string[] {
    const writes: string[] = [];
    const bar = new ProgressBar({ ...stream, write: (text) => writes.push(text) }, env);
    for (const [index, pause] of pauses.entries()) {
      vi.advanceTimersByTime(pause);
      bar.update(index + 1, pauses.length);
    }
    bar.finish();
    return writes;
  }

  it("appears after a while, is not redrawn for each file, and is erased", () => {
    const half = `${"█".repeat(15)}${"░".repeat(15)}`;
    expect(written([200, 200, 1, 1], { isTTY: true })).toEqual([`\r\x1b[K${half} 2 of 4 files`, "\r\x1b[K"]);
  });

  it("writes nothing in a short run, to a pipe or to a dumb terminal", () => {
    expect(written([100, 100], { isTTY: true })).toEqual([]);
    expect(written([900, 900], { isTTY: false })).toEqual([]);
    expect(written([900, 900], { isTTY: true }, { TERM: "dumb" })).toEqual([]);
  });

  it("stays on one line of a narrow terminal", () => {
    expect(written([900], { isTTY: true, columns: 16 })[0]).toBe("\r\x1b[K██ 1 of 1 files");
  });
});
