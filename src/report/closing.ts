// The last lines of a run: what it did, how to build the port, and what is left.

import { TOOLKIT_SCRIPT } from "../build/stand-in.js";
import { SUPPORT_FOLDER } from "../mappings/support-folder.js";
import type { PortOptions } from "../port/options.js";
import type { PortResult } from "../port/result.js";
import { countOf, findingsOf, plural, printable } from "./findings.js";
import { verificationLine, withoutFindings } from "./verdict.js";

const SKIPPED_SHOWN = 3;
const OTHER_COMMANDS = [
  ["meson.build", "meson setup build && ninja -C build"],
  ["configure.ac", "autoreconf -fi && ./configure && make"],
  ["setup.py", "pip install ."],
];

export function closingLines(
  result: PortResult,
  options: Pick<PortOptions, "output" | "offloadArch" | "keepCuda">,
): string[] {
  const { files, skipped } = result;
  const changed = files.filter(({ content }) => content).length;
  const where = options.output === undefined ? "in place" : `into ${printable(options.output)}`;
  const lines = [`Translated ${changed} of ${plural(files.length, "file")} ${where}.`];
  if (skipped.length > 0) {
    const named = skipped.slice(0, SKIPPED_SHOWN).map(({ path, reason }) => `${printable(path)} (${reason})`);
    const more = skipped.length > SKIPPED_SHOWN ? ` and ${skipped.length - SKIPPED_SHOWN} more` : "";
    lines.push(`Left out ${named.join(", ")}${more}.`);
  }
  const next = result.verification?.build === undefined ? buildStep(result, options) : [];
  return [...lines, ...next, ...verificationLine(result), leftByHand(result)];
}

function quoted(path: string): string {
  return /^[\w./+-]+$/.test(path) ? path.replace(/^-/, "./-") : `'${printable(path).replaceAll("'", "'\\''")}'`;
}

function buildStep(
  { files, generated }: PortResult,
  { output, offloadArch, keepCuda }: Pick<PortOptions, "output" | "offloadArch" | "keepCuda">,
): string[] {
  const ported = files.filter(({ content, kind }) => content && (kind === "make" || kind === "cmake"));
  const top = (kind: string, name: RegExp): (typeof files)[number] | undefined =>
    ported.some((file) => file.kind === kind) ? files.find(({ path }) => name.test(path)) : undefined;
  const [make, cmake] = [top("make", /^(?:GNU)?[Mm]akefile$/), top("cmake", /^CMakeLists\.txt$/)];
  const folder = output ?? (make ?? cmake)?.shownPath.replace(/\/?[^/]*$/, "");
  const enter = folder ? `cd ${quoted(folder)} && ` : "";
  const hint = (setting: string): string =>
    offloadArch.length === 0 ? `  (for another machine's GPU, add ${setting}=gfx942)` : "";
  const other = OTHER_COMMANDS.find(([name]) => files.some(({ path, content }) => content && path === name))?.[1];
  if (other && !make && !cmake)
    return [`Build it${keepCuda ? " for AMD" : ""}: ${enter}${keepCuda ? "export USE_HIP=1 && " : ""}${other}`];
  if (keepCuda) {
    const command = make ? "make USE_HIP=1" : cmake && "cmake -B build -DUSE_HIP=ON && cmake --build build";
    const otherwise =
      ported.length > 0
        ? "as before, with USE_HIP=1 in the environment"
        : `${enter}${SUPPORT_FOLDER}/${TOOLKIT_SCRIPT} YOUR BUILD COMMAND`;
    return generated.length > 0
      ? [`Build it for AMD: ${command ? enter + command + hint(make ? "HIP_ARCH" : "-DHIP_ARCH") : otherwise}`]
      : [];
  }
  if (make && (make.content || !cmake)) return [`Build it: ${enter}make${hint("HIP_ARCH")}`];
  if (cmake) return [`Build it: ${enter}cmake -B build && cmake --build build${hint("-DCMAKE_HIP_ARCHITECTURES")}`];
  if (ported.length > 0) return ["Build each program as before, with make or cmake in its own folder."];
  if (files.some(({ content, kind }) => content && kind === "shell")) return ["Build it as before, with its scripts."];
  const source = files.find(({ content, kind }) => content && kind === "cuda");
  const arch = offloadArch.join(",") || "native";
  return source
    ? [`No Makefile, CMake file or script was ported. Compile with: hipcc --offload-arch=${arch} FILE`]
    : [];
}

/** Scripts search a log for the words of the severities, so this line avoids them. */
function leftByHand(result: PortResult): string {
  const findings = findingsOf(result, false);
  const [toFix, toCheck] = [countOf(findings, "error"), countOf(findings, "warning")];
  const left = [toFix > 0 && `${plural(toFix, "place")} to fix`, toCheck > 0 && `${plural(toCheck, "place")} to check`];
  if (result.conflicts?.length) return `Left by hand: ${plural(result.conflicts.length, "file")} with conflicts.`;
  if (findings.length === 0) return withoutFindings(result.verification);
  return `Left by hand: ${left.filter(Boolean).join(", ")}. \`hipify-ts explain RULE\` says more of each.`;
}
