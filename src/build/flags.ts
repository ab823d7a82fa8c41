// nvcc's flags as hipcc's, whatever file they stand in.
import { buildTables, fitsPattern, type NvccFlag } from "../mappings/build-tables.js";

export interface FlagMatch {
  flag: NvccFlag;
  /** As it is written, with its dashes. */
  name: string;
  /** Without the quotes around it. Absent where the list ends before it. */
  value?: string;
  /** How many words it takes up. */
  length: 1 | 2;
}

export interface FlagSettings {
  /** What an architecture flag becomes. */
  architecture: string[];
  needsCxx17(): boolean;
}

const OLD_STANDARD = /^(c|gnu)\+\+(?:98|03|0x|11|1y|14)$/;
const NVIDIA_GPU = /^(?:(?:sm|compute|lto)_|native$|all(?:-major)?$)/;
const HOST_CPU = /^(?:x86|i\d86|arm|ppc|aarch)|HOST/;
/** HIP marks its error codes nodiscard, and CUDA does not. Under -Werror, each unchecked call would stop the build. */
export const UNCHECKED_RESULTS = ["-Wno-error=unused-result", "-Wno-error=unused-value"];
/** nvcc took a linker's flags in a step that only compiles without a word. */
export const UNUSED_FLAGS = "-Wno-error=unused-command-line-argument";
/** clang warns where it cannot follow `#pragma unroll`, and nvcc does not. */
export const FAILED_UNROLLING = "-Wno-error=pass-failed";
/** nvcc only warns of narrowing in braces. */
export const NARROWING = "-Wno-error=narrowing";
/** With nvcc, `-ftz=false` and `-prec-div=true` beat `--use_fast_math` wherever they stand. With clang, the last flag wins. */
export const EXACT_MATHS = ["-fno-gpu-flush-denormals-to-zero", "-fhip-fp32-correctly-rounded-divide-sqrt"];
/** A host compiler that is no site's wrapper, or the folder of one. Others bring headers and libraries. */
export const PLAIN_HOST_COMPILER =
  "(^|[-/])(gcc|g[+][+]|clang|clang[+][+]|c[+][+]|cl|cl[.]exe|icp?[cx])(-[0-9.]+)?$|/bin/?$";
/** A variable of Make, CMake or the shell, or a command's output. */
const COMPUTED = /[$`]/;

export function unquote(word: string): string {
  if (!word.endsWith('"') && !word.endsWith("'")) return word;
  const bare = /^\\?(["'])(.*?)\\?\1$/s.exec(word)?.[2];
  return bare === undefined ? word : unquote(bare);
}

/** The nvcc flag that starts at `words[index]`. Without `reachesNvcc`, only one that no other program has. */
export function flagAt(words: readonly string[], index: number, reachesNvcc: boolean): FlagMatch | undefined {
  if (!words[index]?.startsWith("-")) return undefined;
  const word = words[index].replace(/^(-t)(\d+)$/, "$1=$2").replace(/^(-[ILl])(?=[^=]+,)/, "$1=");
  const [, name = "", bare = "", attached] = /^(--?([\w-]+))(?:=(.*))?$/s.exec(word) ?? [];
  const flag = buildTables().flagsByName.get(bare);
  if (!flag || (attached !== undefined && !flag.takesValue)) return undefined;
  const next = flag.takesValue && attached === undefined ? words[index + 1] : undefined;
  const written = attached ?? next;
  const match: FlagMatch = {
    flag,
    name,
    value: written === undefined ? undefined : unquote(written),
    length: next ? 2 : 1,
  };
  const { value = "" } = match;
  if (flag.values && flag.alsoHosts && !Object.hasOwn(flag.values, value)) return undefined;
  if (flag.action === "architecture" && HOST_CPU.test(value)) return undefined;
  const isPlainlyNvccs =
    flag.action === "architecture" ? NVIDIA_GPU.test(value) : flag.action === "language" && value === "cu";
  return reachesNvcc || !flag.alsoHosts || isPlainlyNvccs ? match : undefined;
}

/** hipcc's words for a flag; `same` where it stays; undefined where only the wrapper can tell, when the build runs. */
export function translateFlag(match: FlagMatch, settings: FlagSettings): string[] | "same" | undefined {
  const { flag, name, value = "", length } = match;
  if (flag.takesValue && match.value === undefined) return undefined;
  const isComputed = COMPUTED.test(value);
  switch (flag.action) {
    case undefined:
      return fromTable(match, isComputed);
    case "architecture":
      return settings.architecture;
    case "host":
      return isComputed || /["'\\]/.test(value) ? undefined : hostOptions(splitOptions(value), settings);
    case "linker":
      if (name === "-Xlinker" && length === 2 && !/[, ]/.test(value)) return "same";
      return isComputed && !value.startsWith("-") ? undefined : [`-Wl,${splitOptions(value).join(",")}`];
    case "host-compiler":
      return !isComputed && new RegExp(PLAIN_HOST_COMPILER).test(value) ? [] : undefined;
    case "standard":
      if (OLD_STANDARD.test(value) && settings.needsCxx17()) return [`-std=${value.replace(OLD_STANDARD, "$1++17")}`];
      return length === 1 ? "same" : [`-std=${value}`];
    case "language":
      return value === "cu" ? ["-x", "hip"] : /^(?:hip|none)$/.test(value) ? "same" : undefined;
    default:
      return undefined;
  }
}

function fromTable({ flag, name, value = "", length }: FlagMatch, isComputed: boolean): string[] | "same" | undefined {
  const { values, hip, isList } = flag;
  const wordsOf = (text: string): string[] => text.split(" ").filter(Boolean);
  if (values) {
    if (isComputed) return undefined;
    const parts = splitOptions(value).map((part) => (Object.hasOwn(values, part) ? values[part] : hip));
    return parts.every((part) => part !== undefined) ? parts.flatMap(wordsOf) : undefined;
  }
  const items = isList && !/[("']/.test(value.replace(/\$\(\w+\)/g, "")) ? value.split(",") : [value];
  if (isList && length === 2 && items.length === 1 && hip?.startsWith(name)) return "same";
  const quoted = (item: string): string => (/\s/.test(item) && !isComputed ? `"${item}"` : item);
  return items.flatMap((item) => wordsOf(hip ?? "").map((word) => word.replace("$", () => quoted(item))));
}

/** nvcc splits at commas and spaces, but `-Wl,a,b` can only have been meant whole. */
function splitOptions(value: string): string[] {
  return value.match(/-W[lap],\S+|[^,\s]+/g) ?? [];
}

/** What nvcc handed to the host compiler, for a compiler that builds both sides. */
function hostOptions(options: string[], settings: FlagSettings): string[] {
  const { gccOnly, hostOnly } = buildTables().hostFlags;
  return options.flatMap((option) => {
    if (gccOnly.some((pattern) => fitsPattern(pattern, option))) return [];
    if (hostOnly.some((pattern) => fitsPattern(pattern, option))) return ["-Xarch_host", option];
    const standard = flagAt([option], 0, true);
    const raised = standard?.flag.action === "standard" ? translateFlag(standard, settings) : undefined;
    return Array.isArray(raised) ? raised : [option];
  });
}
