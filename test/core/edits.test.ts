import { describe, expect, it } from "vitest";
import { applyChanges, type Edit, insert, replace, wrap } from "../../src/text/edits.js";

const apply = (text: string, ...changes: Edit[][]) =>
  applyChanges(
    text,
    changes.map((edits) => ({ edits })),
  );

describe("the applier", () => {
  it("composes an edit with one around it", () => {
    expect(apply("f(abc)", [replace({ start: 3, end: 4 }, "B")], [wrap({ start: 2, end: 5 }, "[", "]")]).text).toBe(
      "f([aBc])",
    );
  });

  it("applies identical edits once, and touching ones both", () => {
    const first = replace({ start: 0, end: 1 }, "X");
    expect(apply("ab", [first], [first], [replace({ start: 1, end: 2 }, "Y")]).text).toBe("XY");
  });

  it("orders insertions at one offset", () => {
    expect(apply("a", [insert(0, "2", 1)], [insert(0, "1", 0)]).text).toBe("12a");
  });

  it("leaves out the whole of a change that overlaps an earlier one, and says so", () => {
    const { text, conflicts } = apply(
      "abcd",
      [replace({ start: 0, end: 2 }, "X")],
      [replace({ start: 1, end: 3 }, "Y"), insert(4, "!")],
    );
    expect(text).toBe("Xcd");
    expect(conflicts).toHaveLength(1);
  });
});
