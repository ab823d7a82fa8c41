// Results to report on. The made-up ones keep the snapshots apart from the wording of the rules.
import { port } from "../../src/port/port.js";
import type { FileResult, PortResult } from "../../src/port/result.js";
import type { Finding } from "../../src/text/findings.js";
import type { CountedUse } from "../../src/translate/translation.js";
import { workspace } from "../helpers/cli.js";

export const OPTIONS = { version: "1.2.3" };

export function finding(sourceLine: string, marked: string, rest: Partial<Finding> = {}): Finding {
  return {
    line: 1,
    column: sourceLine.indexOf(marked) + 1,
    length: marked.length,
    sourceLine,
    severity: "error",
    rule: "some-rule",
    message: `${marked} has no HIP counterpart`,
    advice: "Use another.",
    subject: marked,
    ...rest,
  };
}

export function use(name: string, library: string, count: number, rest: Partial<CountedUse> = {}): CountedUse {
  return { name, library, count, category: "library", api: "CUDA RT API", converted: true, ...rest };
}

export function file(path: string, findings: Finding[] = [], uses: CountedUse[] = []): FileResult {
  const changedLines = uses.filter(({ converted }) => converted).length;
  return {
    path,
    shownPath: path,
    kind: "cuda",
    findings,
    support: [],
    content: changedLines > 0 ? new Uint8Array(1) : undefined,
    statistics: { uses, changedLines, totalLines: 50, replacedBytes: 10, totalBytes: 900 },
    seconds: 0.5,
  };
}

export function resultOf(files: FileResult[], rest: Partial<PortResult> = {}): PortResult {
  const root = "/home/someone/solver";
  return { root, destination: root, files, skipped: [], actions: [], failures: [], remarks: [], seconds: 1, ...rest };
}

export function typicalResult(): PortResult {
  const npp = (name: string, line: number) => finding(`  ${name}(image);`, name, { line, advice: "Use RPP." });
  const lacking = (name: string, count: number) => use(name, "NPP", count, { converted: false });
  const warning = { severity: "warning", rule: "wide-warp", message: "this takes a warp for 32 lanes" } as const;
  const note = { severity: "note", rule: "choice", message: "this needs a header", advice: "Keep it." } as const;
  return resultOf(
    [
      file(
        "src/blur.cu",
        [npp("nppiFree", 4), npp("nppiFree", 9), npp("nppiCopy", 12)],
        [lacking("nppiCopy", 1), lacking("nppiFree", 2), use("cudaFree", "CUDA runtime", 1200)],
      ),
      file(
        "src/sum.cu",
        [
          finding("\tint lane = id % 32;", "32", { ...warning, line: 7 }),
          finding("min(a, b)", "min", { ...note, line: 8 }),
        ],
        [use("cublasNew", "cuBLAS", 3, { since: "7.0" })],
      ),
      file("src/main.cu", [], [use("cudaFree", "CUDA runtime", 5)]),
      file("src/util.c"),
    ],
    { skipped: [{ path: "build", reason: "ignored by git" }], actions: [{ verb: "update", path: "src/main.cu" }] },
  );
}

/** Text that some reader of some format would act on. */
export const AWKWARD = [
  "</script><script>document.title='ran'</script>",
  `"'><img src=x onerror=document.title='ran'><!--<script>`,
  "::error::made up",
  "a\n::error::made up\r%0A",
  "\x1b[2J\x07\x9b31m\x7f\u202e",
  "=1+1",
];

/** The text stands in every field that comes from a project. */
export function resultHolding(text: string): PortResult {
  // Names come from the mapping tables, where none starts with a colon.
  const name = text.replace(/^:+/, "");
  const findings = [1, 2].map((line) => finding(`${text} x ${text}`, "x", { line, message: text, advice: text }));
  const one = { ...file(text, findings, [use(name, text, 1, { since: "7.0" })]), support: [text] };
  return resultOf(
    [{ ...one, texts: { before: `${text} x\n${text}\n`, after: `${text} y\n${text}\n` } }, file("b.cu")],
    {
      root: `/${text.replaceAll("/", "")}`,
      failures: [`cannot read ${text}`],
      remarks: [text],
      skipped: [{ path: text, reason: text }],
    },
  );
}

const PROJECT = {
  "filters/blur.cu": `#include <nvjpeg.h>\n${"// filler\n".repeat(20)}void drop(void *p) {\n  nvjpegDestroy(p);\n  cudaFree(p);\n}\n`,
  "kernels/bounds.cu": "bool isNew(cudaDeviceProp p) { return p.major >= 8; }\n",
  "main.cu": "#include <cublas_v2.h>\r\nvoid end(cublasHandle_t h) { cublasDestroy(h); }\r\n",
  "plain.c": "int plain;\n",
};

export function ported(files: Record<string, string> = PROJECT): Promise<PortResult> {
  return port(workspace(files).root, { keepText: true, dryRun: true });
}
