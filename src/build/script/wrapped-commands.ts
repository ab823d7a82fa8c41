// Which commands cannot be rewritten beforehand, and go through the wrapper.

import { insert } from "../../text/edits.js";
import { EXACT_MATHS, flagAt, translateFlag } from "../flags.js";
import { Use } from "../reach.js";
import { buildWrapper } from "../rules.js";
import { compilesWith, OBJECT, objectBehindSource } from "./command-parts.js";
import { type Invocation, isSource, onlyCompiles, PRELUDE_MARK } from "./invocations.js";
import { isShellWord } from "./script.js";
import type { ScriptPort } from "./script-port.js";

const FAST_MATHS = /^-f(?:gpu-flush|no-hip-fp32)/;
/** Variables that are left unset for the user to add to. */
const USERS_OWN = /EXTRA|USER|^(?:CPP|C|CXX|LD)FLAGS$|^(?:LD)?LIBS$|^DEBUG$|^OPT/;

export function wrap(port: ScriptPort, { program }: Invocation, reason: string): void {
  port.edit(buildWrapper, insert(program.start, `${port.wrapper()} `));
  port.draft.report(buildWrapper, program, `this command goes through the wrapper, because ${reason}`);
}

export function reasonToWrap(port: ScriptPort, invocation: Invocation): string | undefined {
  const { words, lists, unset, isComputed, isEither } = invocation;
  // An earlier run chose to call hipcc directly, and nothing of nvcc's has been added since.
  const hasNvccFlag = words.some((_, index) => flagAt(words, index, false));
  if (port.script.text.includes(PRELUDE_MARK) && !hasNvccFlag && words.some((word) => /(?:^|\/)hipcc$/.test(word)))
    return undefined;
  if (isEither) return "it may run another compiler";
  if (isComputed) return "its flags are computed when the build runs";
  const outside = [...unset].find(
    (name) => !port.family.isWhole || (!USERS_OWN.test(name) && /NV|CU|GPU|ARCH|GENCODE/i.test(name)),
  );
  if (outside) return `${outside} is set elsewhere`;
  const translated: string[] = [];
  for (const list of lists) {
    for (let index = 0; index < list.words.length; index++) {
      const match = flagAt(list.words, index, true);
      const targets = match && translateFlag(match, port.flagSettings);
      if (match && !targets) return `of ${match.name}`;
      if (Array.isArray(targets)) translated.push(...targets);
      index += (match?.length ?? 1) - 1;
    }
  }
  if (translated.some((flag) => EXACT_MATHS.includes(flag)) && translated.some((flag) => FAST_MATHS.test(flag)))
    return "its flags for exact maths have to follow those for fast maths";
  const namesLanguage = words.some((word) => /^--?x(?:=|$)/.test(word)) && !words.includes("none");
  if (words.some((word) => /^[^-].*\.c$/.test(word))) return "it compiles C with flags that are meant for C++";
  if (namesLanguage ? words.some((word) => OBJECT.test(word)) : objectBehindSource(port, invocation) === "hidden")
    return "hipcc would take its objects for sources";
  if (words.some((word) => /^--?(?:ptx|cubin|fatbin)$/.test(word)) && !words.includes("-o"))
    return "hipcc would name its output differently";
  if (
    !onlyCompiles(invocation) &&
    !words.some(isSource) &&
    words.some((word) => /^-L[^/]/.test(word) && !/CUDA|ROCM/i.test(word))
  ) {
    return "its libraries may hold device code";
  }
  return undefined;
}

/** `CXX = nvcc` also reaches Make's built-in rules, sub-makes and the programs that a script starts. */
export function wrapImplicitCompilers(port: ScriptPort): Set<string> {
  const { script, variables, invocations, family } = port;
  const wrapped = new Set<string>();
  for (const { name, words, value } of [...script.assignments, ...script.handedOn]) {
    const [first] = words;
    if (!first || !/^(?:CC|CXX|LD|LINK\.\w+)$/.test(name)) continue;
    const reaches = variables.expand(script, [first]).lists.some((list) => /(?:^|\/)nvcc$/.test(list.words[0] ?? ""));
    if (!reaches || port.flow.usesOf(name) & Use.unknown) continue;
    const users = invocations.filter((one) => one.variables.has(name));
    const { extensions } = port.sources();
    const [extension, kinds] = name === "CC" ? [/\.c$/, ["c"]] : [/\.c(?:c|pp|xx)$/, ["cc", "cpp", "cxx"]];
    const mayBeImplicit = kinds.some((kind) => extensions.has(kind)) && !compilesWith(port, extension);
    const isHandedOn =
      script.handedOn.some((one) => one.words === words) ||
      family.scripts.some(({ text }) =>
        new RegExp(`^\\s*export(?:\\s*$|.*\\b${name}\\b)|\\b${name}="?\\$`, "m").test(text),
      );
    if (users.some((one) => !onlyCompiles(one)) && !mayBeImplicit && !isHandedOn) continue;
    const quote = isShellWord(script, value) ? '"' : "";
    port.edit(buildWrapper, insert(first.start, `${quote}${port.wrapper(true)} `), insert(value.end, quote));
    port.draft.report(
      buildWrapper,
      first,
      `${name} goes through the wrapper, because commands that are not written here run it`,
    );
    wrapped.add(name);
  }
  return wrapped;
}
