// Build systems that are recognised and reported, line by line, but not rewritten.
import { posix } from "node:path";
import type { ProjectFiles } from "../../facts/include-resolver.js";
import { libraryMapping } from "../../mappings/build-tables.js";
import { Draft } from "../../text/draft.js";
import { type BuildContext, buildUse } from "../context.js";
import { flagAt, translateFlag } from "../flags.js";
import { buildByHand, downloadedLibrary } from "../rules.js";

interface System {
  name: string;
  file: RegExp;
  /** A line that has to change. */
  line: RegExp;
  advice: string;
}

const COMMON = String.raw`\bnvcc\b|-gencode|-arch[= ]sm_|-lcu(?:da|blas|fft|rand|sparse|solver|dnn)|/usr/local/cuda|use_fast_math|fmad=`;
const lines = (own: string): RegExp => new RegExp(`${own}|${COMMON}`, "i");

const SYSTEMS: System[] = [
  {
    name: "Bazel",
    file: /^(?:BUILD|WORKSPACE)$|\.(?:bazel|bzl)$/,
    line: lines(`rules_cuda|cuda_(?:library|binary|test|objects)|local_(?:config_)?cuda|if_cuda`),
    advice:
      "Compile the .cu files with a ROCm toolchain, such as that of rules_ml_toolchain, or in a genrule that runs hipcc.",
  },
  {
    name: "Visual Studio",
    file: /\.(?:vcx?proj|props)$/,
    line: /<Import .*CUDA.*\.props|CudaRuntime.*\.rules|Cuda\.rules/i,
    advice: "Install the HIP SDK's extension, select its toolset, and turn the CudaCompile items into ClCompile items.",
  },
  {
    name: "This build system",
    file: /./,
    line: lines(`CUDA_(?:DIR|SOURCES|ARCH)|add_cu(?:gencodes|flags)|'cuda'`),
    advice: "Run hipcc with --offload-arch in place of nvcc, and link amdhip64.",
  },
];

export function reportOtherSystem(text: string, { path, files }: BuildContext): Draft {
  const draft = new Draft();
  const name = posix.basename(path);
  if (name === ".gitmodules") reportSubmodules(text, posix.dirname(path), files, draft);
  else reportLines(text, SYSTEMS.find(({ file }) => file.test(name)) as System, draft);
  return draft;
}

function reportLines(text: string, system: System, draft: Draft): void {
  for (const { 0: line, index } of text.matchAll(/^[ \t]*(?!#|dnl\b)\S.*/gm)) {
    const match = system.line.exec(line);
    if (!match) continue;
    const changes = changesIn(line);
    const message = `${system.name} is not translated: ${changes.length > 0 ? changes.join(", ") : `change ${match[0]} by hand`}`;
    const start = index + match.index;
    // Such a project usually stands beside a Makefile, which is what ROCm's users build with.
    const severity = system.name === "Visual Studio" ? "warning" : "error";
    draft.report(buildByHand, { start, end: start + match[0].length }, message, { advice: system.advice, severity });
    draft.count(buildUse(system.name, false));
  }
}

function changesIn(line: string): string[] {
  const words = line.split(/[\s'"[\]()]+|,(?=[\s'"])/).filter(Boolean);
  const settings = { architecture: ["--offload-arch=GPU"], needsCxx17: () => false };
  const changes = words.flatMap((word, index) => {
    const match = flagAt(words, index, false);
    const library = word.startsWith("-l") ? libraryMapping(word.slice(2))?.hip : undefined;
    const targets = match
      ? translateFlag(match, settings)
      : library
        ? [`-l${library}`]
        : word === "nvcc"
          ? ["hipcc"]
          : undefined;
    return Array.isArray(targets)
      ? [`${match?.name ?? word} ${targets.length > 0 ? `becomes ${targets.join(" ")}` : "goes"}`]
      : [];
  });
  return [...new Set(changes)];
}

function reportSubmodules(text: string, folder: string, files: ProjectFiles, draft: Draft): void {
  for (const { 0: line, 1: name = "", index } of text.matchAll(/\bpath[ \t]*=[ \t]*(\S.*?)[ \t]*$/gm)) {
    const prefix = `${posix.join(folder, name)}/`;
    if (files.list().some((path) => path.startsWith(prefix))) continue;
    const advice = "Run `git submodule update --init --recursive`, and port again.";
    draft.report(
      downloadedLibrary,
      { start: index, end: index + line.length },
      `the submodule ${name} is not checked out, so it was not ported`,
      { advice },
    );
  }
}
