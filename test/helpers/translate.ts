import { expect } from "vitest";
import { type TextOptions, translate } from "../../src/translate/translate-text.js";

/** Translates a snippet as kernel.cu, and checks that no edits conflict and that a second run changes nothing. */
export function translated(code: string, options: TextOptions = {}) {
  const settings = { path: "kernel.cu", inlineSupport: false, ...options };
  const result = translate(code, settings);
  expect(result.findings.filter(({ rule }) => rule === "edit-conflict")).toEqual([]);
  expect(translate(result.text, settings).text).toBe(result.text);
  return {
    ...result,
    /** The text without the includes that were added. */
    body: result.text.replace(/^#include (?:<hip\/hip_runtime\.h>|"[./]*hipify_support\/.*")\r?\n(?:\r?\n)?/gm, ""),
    /** The errors and warnings. */
    problems: result.findings.filter(({ severity }) => severity !== "note"),
    lines: (rule: string) => result.findings.filter((finding) => finding.rule === rule).map(({ line }) => line),
  };
}
