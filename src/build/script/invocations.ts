// Which commands run which compiler, and what reaches each.
import { joined } from "../../text/lists.js";
import { unquote } from "../flags.js";
import type { Family } from "./family.js";
import type { Command, Script } from "./script.js";
import { type Expansion, Variables } from "./variables.js";
import type { Word } from "./words.js";

export interface Invocation extends Expansion {
  script: Script;
  compiler: "gpu" | "host";
  /** The word that names the compiler, and those after it. */
  program: Word;
  args: Word[];
  /** Every word that may reach it. */
  words: string[];
  /** Whether the program is some other compiler on another branch. */
  isEither: boolean;
  /** Whether an earlier run put the wrapper in front of it. */
  isWrapped: boolean;
}

export const WRAPPER_VARIABLE = "HIPCC_WRAPPER";
/** Starts the lines that a port adds to a script. */
export const PRELUDE_MARK = "# Settings for HIP";

const NVCC = /(?:^|\/)nvcc(?:\.exe)?$/;
const HIPCC = /(?:^|\/)hipcc$/;
const HOST_COMPILER =
  /(?:^|[/-])(?:g?cc|[gc]\+\+|clang(?:\+\+)?|icp?[cx]|mpi(?:cc|cxx|c\+\+|CC|f90|fort)|gfortran|CC)(?:-[\d.]+)?$/;
const NVCC_VARIABLE = /^(?:\w+_)?(?:NVCC|CUDACXX|CUCC|CUDA_?CC|CUDA_COMPILER)$/;
const HOST_VARIABLE = /^(?:CC|CXX|FC|LINK\.\w+|COMPILE\.\w+)$/;
/** Launchers that variables hold, such as `$(EXEC)` and `$(Q)`, come before the compiler. */
const MOST_LAUNCHERS = 4;

export function invocationsIn(family: Family, variables: Variables): Invocation[] {
  // A project's own hipcc commands are left alone; those that an earlier run made are still ours.
  const isPorted = family.scripts.some(({ text }) => text.includes(PRELUDE_MARK));
  return family.scripts.flatMap((script) =>
    script.commands.flatMap((command) => invocationOf(script, command, variables, isPorted) ?? []),
  );
}

function invocationOf(
  script: Script,
  { words, rule }: Command,
  variables: Variables,
  isPorted: boolean,
): Invocation | undefined {
  let isWrapped = false;
  for (const [index, whole] of words.slice(0, MOST_LAUNCHERS).entries()) {
    const program = withoutSilencer(whole);
    const head = variables.expandProgram(script, program);
    isWrapped ||= head.variables.has(WRAPPER_VARIABLE);
    if (Variables.nameIn(script, program.text) === WRAPPER_VARIABLE) continue;
    const names = head.lists
      .flatMap((list) => (list.words[0] === "ccache" ? list.words[1] : list.words[0]) ?? [])
      .map(unquote);
    const isGpu =
      names.some((name) => NVCC.test(name) || (isPorted && HIPCC.test(name))) ||
      [...head.unset].some((name) => NVCC_VARIABLE.test(name));
    const isHost =
      names.some((name) => HOST_COMPILER.test(name)) || [...head.unset].some((name) => HOST_VARIABLE.test(name));
    if (isGpu || isHost) {
      const args = words.slice(index + 1);
      const expansion = variables.expand(script, [program, ...args], rule);
      const all = joined(expansion.lists.map((list) => list.words));
      return {
        ...expansion,
        script,
        compiler: isGpu ? "gpu" : "host",
        program,
        args,
        words: all,
        isWrapped,
        isEither: isGpu && isHost,
      };
    }
    if (!Variables.nameIn(script, whole.text)) break;
  }
  return undefined;
}

/** `$(Q)$(NVCC)` and `$(Q)nvcc`. */
function withoutSilencer(word: Word): Word {
  const length = /^\$[({]\w+[)}](?=\$[({]\w+[)}]$|[a-z+]+$)/.exec(word.text)?.[0].length ?? 0;
  return { start: word.start + length, end: word.end, text: word.text.slice(length) };
}

export function isSource(word: string): boolean {
  return /\.(?:cu|hip|c|cc|cpp|cxx|C)$/.test(word) && !word.startsWith("-");
}

export function onlyCompiles({ words }: Invocation): boolean {
  return words.some((word) => /^--?(?:c|compile|dc|dw|device-[cw]|E|S|MM?|ptx|cubin|fatbin|genco)$/.test(word));
}
