import { describe, expect, it } from "vitest";
import { CUDA, HIP, UNSUPPORTED, workspace } from "../helpers/cli.js";
import { translated } from "../helpers/translate.js";

const withConfig = (config: unknown, files: Record<string, string> = {}) =>
  workspace({
    "hipify.config.json": typeof config === "string" ? config : JSON.stringify(config),
    "src/a.cu": CUDA,
    ...files,
  });

describe("hipify.config.json", () => {
  it("gives paths and options, which the command line overrides", () => {
    const config = { version: 1, input: ["src"], output: "hip", exclude: ["src/old"], offloadArch: ["gfx942"] };
    const space = withConfig(config, { "src/old/b.cu": CUDA, "src/Makefile": "a:\n\tnvcc a.cu\n" });
    expect(space.run().status).toBe(0);
    expect(space.snapshot("hip")).toMatchObject({
      "a.cu": HIP,
      "old/b.cu": CUDA,
      Makefile: expect.stringContaining("?= gfx942"),
    });
    space.run("--offload-arch", "gfx90a");
    expect(space.read("hip/Makefile")).toContain("?= gfx90a");
  });

  it("sets the levels of rules", () => {
    const run = (level: string) =>
      withConfig({ failOn: "error", rules: { "unsupported-header": level } }, { "n.cu": UNSUPPORTED }).run("n.cu");
    expect(run("error").status).toBe(1);
    expect(run("warning")).toMatchObject({ status: 0, stderr: expect.stringContaining(": warning: ") });
    expect(run("off").stderr).toBe("");
  });

  it("is read with a BOM and CRLF, and as UTF-16", () => {
    const text = '\uFEFF{\r\n"hipKernelExecutionSyntax": true\r\n}';
    for (const encoding of ["utf8", "utf16le"] as const) {
      const space = workspace({
        "hipify.config.json": Buffer.from(text, encoding),
        "a.cu": "void f() { k<<<1, 1>>>(); }",
      });
      expect(space.run("a.cu").stdout).toContain("hipLaunchKernelGGL");
    }
  });

  it.each([
    [{ exlude: [] }, 'unknown key "exlude"; did you mean "exclude"?'],
    [{ rules: { "launch-bound": "off" } }, 'unknown rule "rules.launch-bound"; did you mean "launch-bounds"?'],
    [
      { rules: { "launch-bounds": "warn" } },
      '"rules.launch-bounds" must be one of error, warning, note, off, not "warn"; did you mean "warning"?',
    ],
    [{ include: "*.cu" }, '"include" must be a list'],
    [{ offloadArch: ["sm_80"] }, 'wants something like "gfx90a"'],
    [{ version: 2 }, "needs a later hipify-ts"],
    ['{\n"roc": true,\n}', "hipify.config.json:3:1: not valid JSON: property name expected"],
    ['{\n"output": "a//b" // ours\n}', "hipify.config.json:2:18: not valid JSON: invalid comment token"],
    ['{\n"roc": true "rename": true }', "hipify.config.json:2:13: not valid JSON"],
    [{ version: "1" }, '"version" must be 1, not "1"'],
  ])("names the mistake in %j", (config, message) => {
    const { status, stderr } = withConfig(config).run("src");
    expect(status).toBe(2);
    expect(stderr).toContain("hipify.config.json");
    expect(stderr).toContain(message);
  });
});

describe("custom mappings", () => {
  const source = '#include "my_cuda.h"\nvoid myCudaInit();\nint x = my::cuda::count() + legacyCall(1, 2);\n';

  it("are read in the built-in format", () => {
    const names = {
      myCudaInit: "myHipInit",
      "my::cuda::count": { hip: "my::hip::count" },
      legacyCall: { kind: "function", advice: "Ask." },
    };
    const mappings = JSON.stringify({ library: "Mine", names, headers: { "my_cuda.h": "my_hip.h" } });
    const { stdout, stderr } = withConfig({ mappings: ["m.json"] }, { "m.json": mappings, "b.h": source }).run("b.h");
    expect(stdout).toBe('#include "my_hip.h"\nvoid myHipInit();\nint x = my::hip::count() + legacyCall(1, 2);\n');
    expect(stderr).toContain("legacyCall (Mine) has no HIP counterpart");
  });

  it("are read in hipify_torch's format", () => {
    const mappings = JSON.stringify({ custom_map: { myCudaInit: "myHipInit", "my_cuda.h": "my_hip.h" } });
    const { stdout } = workspace({ "m.json": mappings, "b.h": source }).run("b.h", "--mappings", "m.json");
    expect(stdout).toContain('#include "my_hip.h"\nvoid myHipInit();');
  });

  it("have their mistakes named", () => {
    const space = workspace({ "m.json": '{"names": {"a": {"hipp": "b"}}}', "b.h": "" });
    expect(space.run("b.h", "--mappings", "m.json").stderr).toContain(
      'm.json: unknown key "names.a.hipp"; did you mean "hip"?',
    );
  });
});

describe("comments", () => {
  const header = (code: string) => translated(code, { path: "a.h" });

  it("keep a line, a block or a file", () => {
    const kept =
      "cudaEvent_t a; // hipify-ts: keep\n// hipify-ts: keep\ncudaEvent_t b;\n/* hipify-ts: off */\ncudaEvent_t c;\n// hipify-ts: on\n";
    expect(header(`${kept}cudaEvent_t d;\n`).text).toBe(`${kept}hipEvent_t d;\n`);
    const skipped = `${CUDA}__global__ void k() {}\n// hipify-ts: skip-file\n`;
    expect(translated(skipped).text).toBe(skipped);
  });

  it("silence every finding on a line, or those of the rules that they name", () => {
    const code =
      "int a = cuptiFinalize(); // hipify-ts: ignore\n// hipify-ts: ignore[unsupported-name] done later\nint b = cuptiFinalize();\nint c = cuptiFinalize(); // hipify-ts: ignore[launch-bounds]\n";
    expect(translated(code).lines("unsupported-name")).toEqual([4]);
  });

  it("count in a Makefile, and not in a string", () => {
    expect(translated("# hipify-ts: keep\nA = -lcublas\nB = -lcublas\n", { path: "Makefile" }).text).toContain(
      "A = -lcublas\nB = -lhipblas\n",
    );
    expect(header('cudaEvent_t e = f("// hipify-ts: keep");\n').text).toContain("hipEvent_t");
  });
});

describe("explain", () => {
  it.each([
    ["cudaMallocHost", "becomes hipHostMalloc"],
    ["__shfl_sync", "hipify_support/warp.h"],
    ["cuptiFinalize", "has no HIP counterpart"],
    ["cublas_v2.h", "hipblas/hipblas.h"],
    ["--fmad=false", "becomes -ffp-contract=off"],
    ["-lcufft", "-lhipfft"],
    ["launch-bounds", "wavefronts per SIMD"],
  ])("knows %s", (topic, text) => {
    expect(workspace().run("explain", topic)).toMatchObject({ status: 0, stdout: expect.stringContaining(text) });
  });

  it("suggests near matches", () => {
    expect(workspace().run("explain", "cudaMemcopy")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("did you mean cudaMemcpy"),
    });
  });
});

it("--help fits a screen and has examples", () => {
  const lines = workspace().run("--help").stdout.trimEnd().split("\n");
  expect(lines.length).toBeLessThanOrEqual(40);
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(80);
  expect(lines).toContain("Examples:");
});
