// Which commands run which compiler, and what reaches each.

import { joined } from "../../text/lists.js";
import { unquote } from "../flags.js";
import { FORTRAN_WRAPPER_FILE } from "../fortran.js";
import { WRAPPER_FILE } from "../wrapper.js";
import type { Family } from "./family.js";
import { LAUNCHER, programPlaces } from "./launchers.js";
import type { Command, Script } from "./script.js";
import { type Expansion, Variables } from "./variables.js";
import type { Word } from "./words.js";

export interface Invocation extends Expansion {
  script: Script;
  command: Command;
  compiler: "gpu" | "host";
  /** The word that names the compiler, and those after it. */
  program: Word;
  args: Word[];
  /** Every word that may reach it. */
  words: string[];
  /** Whether the program is some other compiler on another branch. */
  isEither: boolean;
  /** Whether the program is no compiler at all on another branch. */
  mayBeOther: boolean;
  /** Whether an earlier run put the wrapper in front of it. */
  isWrapped: boolean;
  /** Whether it may be a Fortran compiler. */
  isFortran: boolean;
}

export const WRAPPER_VARIABLE = "HIPCC_WRAPPER";
export const FORTRAN_WRAPPER_VARIABLE = "FORTRAN_WRAPPER";
/** Starts the lines that a port adds to a script. */
export const PRELUDE_MARK = "# Settings for HIP";

const NVCC = /(?:^|\/)nvcc(?:\.exe)?$/;
const HIPCC = /(?:^|\/)hipcc$/;
const HOST_COMPILER =
  /(?:^|[/-])(?:g?cc|[gc]\+\+|clang(?:\+\+)?|icp?[cx]|mpi(?:i?cc|cxx|c\+\+|icpc|CC|f77|f90|fort|ifort)|gfortran|(?:amd)?flang|nvfortran|pgf(?:ortran|77|9[05])|ifort|ifx|ftn|CC)(?:-[\d.]+)?$/;
export const FORTRAN_COMPILER =
  /(?:^|[/-])(?:mpi(?:f77|f90|fort)|gfortran|(?:amd)?flang|nvfortran|pgf(?:ortran|77|9[05])|ftn)(?:-[\d.]+)?$/;
export const NVCC_VARIABLE = /^(?:\w+_)?(?:NVCC|CUDACXX|CUCC|CUDA_?CC|CUDA_COMPILER)$/;
export const HOST_VARIABLE = /^(?:(?:MPI)?(?:CC|CXX|FC|F77|F90)|LINK\.\w+|COMPILE\.\w+)$/;

export function invocationsIn(family: Family, variables: Variables): Invocation[] {
  // A project's own hipcc commands are left alone; those that an earlier run made are still ours.
  const isPorted = family.scripts.some(({ text }) => text.includes(PRELUDE_MARK));
  return family.scripts.flatMap((script) =>
    script.commands.flatMap((command) => invocationOf(script, command, variables, isPorted) ?? []),
  );
}

function invocationOf(
  script: Script,
  command: Command,
  variables: Variables,
  isPorted: boolean,
): Invocation | undefined {
  const isWrapperWord = ({ text }: Word): boolean =>
    [WRAPPER_VARIABLE, FORTRAN_WRAPPER_VARIABLE].includes(Variables.nameIn(script, text) ?? "");
  const words = command.words.filter((word) => !isWrapperWord(word));
  for (const { index, isSure } of programPlaces(script, words, variables)) {
    const program = withoutSilencer(words[index] as Word);
    const head = variables.expandProgram(script, program);
    const names = head.lists
      .flatMap(
        (list) =>
          list.words.find(
            (word) => !LAUNCHER.test(word) && !word.includes(WRAPPER_FILE) && !word.includes(FORTRAN_WRAPPER_FILE),
          ) ?? [],
      )
      .map(unquote);
    const isGpu =
      names.some((name) => NVCC.test(name) || (isPorted && HIPCC.test(name))) ||
      [...head.unset].some((name) => NVCC_VARIABLE.test(name));
    const isHost =
      names.some((name) => HOST_COMPILER.test(name)) || [...head.unset].some((name) => HOST_VARIABLE.test(name));
    if (!isGpu && !isHost) continue;
    const args = words.slice(index + 1);
    const expansion = variables.expand(script, [program, ...args], command.rule);
    const all = joined(expansion.lists.map((list) => list.words));
    if (!isSure && !all.some((word) => /^-[co]$|\.cu$|\.hip$/.test(word))) return undefined;
    return {
      ...expansion,
      script,
      command,
      compiler: isGpu ? "gpu" : "host",
      program,
      args,
      words: all,
      isWrapped:
        words.length < command.words.length ||
        head.variables.has(WRAPPER_VARIABLE) ||
        head.variables.has(FORTRAN_WRAPPER_VARIABLE),
      isFortran:
        names.some((name) => FORTRAN_COMPILER.test(name)) ||
        [...head.unset].some((name) => /(?:FC|F77|F90|\.[fF]\w*)$/.test(name)),
      isEither: isGpu && isHost,
      mayBeOther: names.some(
        (name) => !name.startsWith("-") && ![NVCC, HIPCC, HOST_COMPILER].some((one) => one.test(name)),
      ),
    };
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
