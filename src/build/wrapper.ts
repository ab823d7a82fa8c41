// Fills support/build/hipcc-wrapper with the same tables that rewrite build files.

import { buildTables, type NvccFlag } from "../mappings/build-tables.js";
import { readPackageFile } from "../package-root.js";
import { EXACT_MATHS, FAILED_UNROLLING, PLAIN_HOST_COMPILER, UNCHECKED_RESULTS } from "./flags.js";

export const WRAPPER_FILE = "hipcc-wrapper";

/** Takes hipcc's place where HIP_PLATFORM is nvidia. */
export const NVIDIA_SCRIPT = "hip-for-nvidia";
const NAMES_PER_LINE = 4;

export function wrapperText(): string {
  const { flags, hostFlags, libraries } = buildTables();
  const linked = [...libraries].filter(([, { hip }]) => hip !== undefined);
  const tables: Record<string, string[]> = {
    FLAGS: flags.map(flagCase),
    LIBRARIES: linked.map(([name, { hip }]) => `${name}) ${hip ? `inputs+=(-l${hip}) ` : ""};;`),
    EXACT_MATHS: [`${alternatives(EXACT_MATHS)}) last+=("$1") ;;`],
    WERROR: [`-Werror) flags+=("$1" ${[...UNCHECKED_RESULTS, FAILED_UNROLLING].join(" ")}) ;;`],
    PLAIN_HOST_COMPILER: [`local plain='${PLAIN_HOST_COMPILER}'`],
    HOST_FLAGS: [
      `${alternatives(hostFlags.gccOnly)}) ;;`,
      `${alternatives(hostFlags.hostOnly)}) flags+=(-Xarch_host "$option") ;;`,
    ],
  };
  return filledIn(`support/build/${WRAPPER_FILE}`, tables);
}

/** A script of the package's, with lines in the place of each `# @NAME@`. */
export function filledIn(path: string, tables: Record<string, string[]>): string {
  return readPackageFile(path).replace(/^( *)# @(\w+)@$/gm, (_, indent: string, name: string) =>
    (tables[name] ?? []).join("\n").replace(/^/gm, indent),
  );
}

function alternatives(patterns: string[]): string {
  return patterns
    .map((pattern, index) => (index > 0 && index % NAMES_PER_LINE === 0 ? `\\\n  ${pattern}` : pattern))
    .join(" | ");
}

function flagCase({ names, takesValue, isList, hip, values, action }: NvccFlag): string {
  const add = (words: string, value: string): string =>
    words === "" ? ":" : `add ${words.replace("$", () => `"${value}"`)}`;
  const overItems = (body: string): string => `split_value; for item in "\${items[@]}"; do ${body}; done`;
  let body = action ? `on_${action.replaceAll("-", "_")}` : add(hip ?? "", "$value");
  if (isList) body = overItems(add(hip ?? "", "$item"));
  if (values) {
    const arms = Object.entries(values).map(([value, words]) => `\n  ${value}) ${add(words, "")} ;;`);
    body = overItems(`case $item in${arms.join("")}\n  *) ${hip === undefined ? "not_nvccs" : add(hip, "")} ;; esac`);
  }
  return `${alternatives(names)}) ${takesValue ? "take_value; " : ""}${body} ;;`;
}
