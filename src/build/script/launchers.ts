// Finds the compiler behind the programs that only start it: `timeout 60 nvcc`, `$(QUIET) $(NVCC)`.
import { unquote } from "../flags.js";
import type { Script } from "./script.js";
import { Variables } from "./variables.js";
import type { Word } from "./words.js";

export const LAUNCHER =
  /^[@+-]*(?:\S*\/)?(?:time|timeout|exec|eval|env|sudo|command|nice|ionice|nohup|stdbuf|setsid|flock|xargs|parallel|ccache|sccache|distcc|strace|taskset|numactl|srun|jsrun|aprun|mpirun|mpiexec|libtool)$/;
/** What a variable in front of a command holds to hide or show it. */
const SILENCER = /^[@+-]*(?:echo|true|:)?$/;
/** A launcher's option, number or variable. */
const IS_SETTING = /^(?:-|\d|\w+=|\{\})/;
const RUNS_ARGUMENTS = /^"?\$\{?[@*]\}?"?$/;

export interface ProgramPlace {
  index: number;
  /** False where the word may also be an operand of a program before it. */
  isSure: boolean;
}

/** The places in a command where its real program may stand, from left to right. */
export function programPlaces(script: Script, words: Word[], variables: Variables): ProgramPlace[] {
  const places: ProgramPlace[] = [];
  let isSure = true;
  for (const [index, word] of words.entries()) {
    const previous = words[index - 1]?.text ?? "";
    if (previous === "command" && /^-[vV]$/.test(word.text)) break;
    if (index > 0 && IS_SETTING.test(word.text)) continue;
    isSure &&= !previous.startsWith("-");
    places.push({ index, isSure });
    if (LAUNCHER.test(word.text) || previous.startsWith("-")) continue;
    const name = Variables.nameIn(script, word.text);
    if (name) {
      const { lists, unset } = variables.expandProgram(script, word);
      const programs = lists.flatMap((list) => list.words.slice(0, 1)).map(unquote);
      // RM is the one variable of Make's own that names a program which destroys its operands.
      if (unset.has("RM") || !programs.every((one) => LAUNCHER.test(one) || SILENCER.test(one) || /^\d/.test(one)))
        break;
      const endsInOperand = ({ words: [first = "", ...rest] }: { words: string[] }): boolean =>
        LAUNCHER.test(first) && rest.some((one) => !LAUNCHER.test(one) && !IS_SETTING.test(one));
      isSure &&= unset.size === 0 && !lists.some(endsInOperand);
    } else if (index === 0 && runsItsArguments(script, word.text)) isSure = false;
    else break;
  }
  return places;
}

const launchingFunctions = new WeakMap<Script, Set<string>>();

/** As `run() { echo "$@"; "$@"; }` does. */
function runsItsArguments(script: Script, name: string): boolean {
  let names = launchingFunctions.get(script);
  if (!names) {
    names = new Set();
    let inFunction = "";
    for (const { words } of script.dialect === "shell" ? script.commands : []) {
      const [first, second] = words as [Word, Word?];
      if (first.text === "function") inFunction = second?.text ?? "";
      else if (/^ ?\(\)/.test(script.text.slice(first.end, first.end + 3))) inFunction = first.text;
      else if (first.text === "}") inFunction = "";
      else if (RUNS_ARGUMENTS.test((LAUNCHER.test(first.text) ? second : first)?.text ?? "")) names.add(inFunction);
    }
    launchingFunctions.set(script, names);
  }
  return names.has(name);
}
