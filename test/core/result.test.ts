import { readFileSync } from "node:fs";
import glob from "fast-glob";
import { describe, expect, it } from "vitest";
import { inputOffsetOf, translate } from "../../src/index.js";
import { SOURCE_RULES } from "../../src/rules/index.js";
import { LARGEST_SCANNED } from "../../src/scan/size-limit.js";
import { DEFAULT_OPTIONS } from "../../src/translate/options.js";
import { runRules } from "../../src/translate/run-rules.js";
import { finish } from "../../src/translate/translation.js";
import { PACKAGE_ROOT, SHUFFLE, workspace } from "../helpers/cli.js";
import { analysed } from "../helpers/model.js";
import { translated } from "../helpers/translate.js";

describe("a result", () => {
  it.each(glob.sync("{fixtures,examples}/**/*.cu", { cwd: PACKAGE_ROOT }))(
    "is the same in any order of rules: %s",
    (path) => {
      const code = readFileSync(`${PACKAGE_ROOT}/${path}`, "utf8");
      const [forwards, backwards] = [SOURCE_RULES, SOURCE_RULES.toReversed()].map((rules) => {
        const { draft, needs } = runRules(analysed(code), DEFAULT_OPTIONS, rules);
        const { text, findings } = finish(code, draft, DEFAULT_OPTIONS);
        return { text, findings, headers: [...needs.keys()].sort() };
      });
      expect(backwards).toEqual(forwards);
    },
  );

  it("leads from the port back to the original", () => {
    const code = "void f(void *p) { cudaFreeHost(p); later(); }\n";
    const { text, map } = translate(code);
    expect(inputOffsetOf(map, text.indexOf("later"))).toBe(code.indexOf("later"));
    expect(inputOffsetOf(map, text.indexOf("HostFree"))).toBe(code.indexOf("cudaFreeHost"));
  });

  it("carries the generated files, and each finding's subject", () => {
    const { generated, problems } = translated(`${SHUFFLE}#include <nvjpeg.h>\n`);
    expect(generated.map(({ path }) => path)).toContain("hipify_support/warp.h");
    expect(problems.map(({ subject }) => subject)).toEqual(["nvjpeg.h"]);
  });

  it("keeps the backslashes of a macro in line", () => {
    const { body } = translated("#define DROP(p)     \\\n  cudaFree(p);      \\\n  done();           \\\n  p = 0\n");
    expect(new Set(body.match(/^.*\\$/gm).map((line) => line.length)).size).toBe(1);
  });

  it("passes a very large table through, and refuses as much CUDA", () => {
    const table = `int a[] = {${" ".repeat(LARGEST_SCANNED)}};\n`;
    expect(translate(table).text === table).toBe(true);
    const { status, stderr } = workspace({ "a.cu": SHUFFLE + table }).run("a.cu");
    expect([status, stderr]).toEqual([2, expect.stringContaining("a.cu: it may hold CUDA and is larger than 32 MB")]);
  });
});

describe("porting some files", () => {
  const TREE = {
    "hipify.config.json": "{}",
    "api.h": "#include <cuda_runtime.h>\n#define CALL(name) cuda##name\ntypedef cudaTextureObject_t Image;\n",
    "lanes.h": "inline int lanes() { return warpSize; }\n",
    "a.cu": '#include "api.h"\n#include "lanes.h"\nvoid f(void *p) { CALL(FreeHost)(p); }\n',
  };

  it.each([[["api.h", "lanes.h"]], [["a.cu"]]])("gives what porting the tree gives, with %j first", (first) => {
    const [whole, inSteps] = [workspace(TREE), workspace(TREE)];
    whole.run(".", "--in-place");
    inSteps.run(...first, "--in-place");
    for (const path of first) expect(inSteps.read(path)).toBe(whole.read(path));
    inSteps.run(".", "--in-place");
    for (const path of Object.keys(TREE)) expect(inSteps.read(path)).toBe(whole.read(path));
  });
});

it("leaves the warps of a file that is already HIP", () => {
  const code = "#include <hip/hip_runtime.h>\n__device__ int f(int v) { return __shfl_down(v, warpSize / 2); }\n";
  expect(translated(code).text).toBe(code);
});
