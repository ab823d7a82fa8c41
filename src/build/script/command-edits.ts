// Gives each compiler command what it lacks: the GPU, the wrapper, or what a host compiler needs for HIP's headers.

import { libraryMapping } from "../../mappings/build-tables.js";
import { insert, replace } from "../../text/edits.js";
import { lineEndAt } from "../../text/lines.js";
import { picked } from "../../text/lists.js";
import {
  EXACT_MATHS,
  FAILED_UNROLLING,
  flagAt,
  NARROWING,
  translateFlag,
  UNCHECKED_RESULTS,
  UNUSED_FLAGS,
} from "../flags.js";
import { cxxFileIn, reportHostUnits } from "../host-units.js";
import { Use } from "../reach.js";
import { buildCompiler, buildWrapper } from "../rules.js";
import { HOST_VARIABLE, type Invocation, isSource, onlyCompiles, PRELUDE_MARK } from "./invocations.js";
import { isShellWord } from "./script.js";
import type { ScriptPort } from "./script-port.js";
import { namesCompiler } from "./toolkit-uses.js";
import { Variables } from "./variables.js";
import type { Word } from "./words.js";

const PLATFORM = "-D__HIP_PLATFORM_AMD__";
const SEPARABLE = /^--?(?:dc|device-c|rdc|relocatable-device-code|fgpu-rdc)(?:=true)?$/;
const FAST_MATHS = /^-f(?:gpu-flush|no-hip-fp32)/;
const OBJECT = /^[^-].*\.(?:o|a|so[.\d]*|obj)$/;
/** Variables that are left unset for the user to add to. */
const USERS_OWN = /EXTRA|USER|^(?:CPP|C|CXX|LD)FLAGS$|^(?:LD)?LIBS$|^DEBUG$|^OPT/;

/** What the build's other commands mean for each one. */
interface Linking {
  hasSeparable: boolean;
  linksByHost: boolean;
}

export function editCommands(port: ScriptPort): void {
  const own = port.invocations.filter(({ script }) => script === port.script);
  const wrappedVariables = wrapImplicitCompilers(port);
  const linking: Linking = {
    hasSeparable: port.invocations.some(isSeparable),
    linksByHost: port.invocations.some(
      (one) => one.compiler === "host" && !onlyCompiles(one) && one.words.some((word) => OBJECT.test(word)),
    ),
  };
  for (const invocation of own.filter(({ isWrapped }) => !isWrapped)) {
    if (invocation.compiler === "host") editHostCommand(port, invocation);
    else if (![...invocation.variables].some((name) => wrappedVariables.has(name)))
      editGpuCommand(port, invocation, linking);
  }
  for (const invocation of own.filter((one) => mayRunHost(port, one))) prepareEither(port, invocation);
  for (const invocation of own) {
    linkTracing(port, invocation);
    defineSwitches(port, invocation);
  }
  checkHostUnits(port, own);
  if (port.script.dialect === "make") prepareImplicitHostRules(port);
}

function isSeparable({ compiler, words }: Invocation): boolean {
  return compiler === "gpu" && words.some((word) => SEPARABLE.test(word));
}

function editGpuCommand(port: ScriptPort, invocation: Invocation, { hasSeparable, linksByHost }: Linking): void {
  const { program, args, words, lists } = invocation;
  const asksVersion = words.some((word) => /^(?:--version|-V)$/.test(word));
  if ((args.length === 0 && !words.some(isSource)) || (asksVersion && !words.some(isSource))) {
    if (asksVersion && /\|/.test(port.script.text.slice(args.at(-1)?.end).split("\n", 1)[0] ?? ""))
      wrap(port, invocation, "its output is parsed");
    return;
  }
  const keepsNvcc = variableKeepingNvcc(port, invocation);
  const isNvccAlone = port.variables.expandProgram(port.script, program).lists.every((list) => list.words.length <= 1);
  if (keepsNvcc && isNvccAlone && !invocation.isEither && !invocation.mayBeOther)
    port.edit(buildCompiler, replace(program, "hipcc"));
  const reason =
    keepsNvcc && !port.isReplaced(program) ? `${keepsNvcc} still names nvcc` : reasonToWrap(port, invocation);
  if (reason) {
    wrap(port, invocation, reason);
    return;
  }
  const isArchitecture = (list: string[], index: number): boolean =>
    list[index]?.startsWith("--offload-arch") || flagAt(list, index, true)?.flag.action === "architecture";
  const hasGpu = lists.some(
    (list) => list.isCertain && list.words.some((_, index) => isArchitecture(list.words, index)),
  );
  const linksSeparable = !onlyCompiles(invocation) && !isSeparable(invocation) && hasSeparable;
  const compiles = words.some(isSource) || onlyCompiles(invocation);
  const added = [
    ...(!hasGpu && (compiles || linksSeparable || isSeparable(invocation)) ? port.flagSettings.architecture : []),
    ...(linksSeparable ? ["-fgpu-rdc"] : []),
    // g++ links position-independent programs, and AMD's clang does not compile for them unasked.
    ...(linksByHost &&
    onlyCompiles(invocation) &&
    !words.some((word) => /-fPI[CE]|^--?(?:ptx|cubin|fatbin|genco)$/i.test(word))
      ? ["-fPIC"]
      : []),
  ];
  if (compiles) added.push(...keptWarnings(port, invocation));
  if (added.length > 0) port.edit(buildCompiler, insert(program.end, ` ${added.join(" ")}`));
  // hipcc takes every file behind a source for another source.
  const object = objectBehindSource(port, invocation);
  if (object && object !== "hidden" && !words.includes("none"))
    port.edit(buildCompiler, insert(object.start, "-x none "));
}

/** What was at most a warning with CUDA stays one. */
function keptWarnings(port: ScriptPort, { compiler, words }: Invocation): string[] {
  const isStrict = words.some((word) => /(?:^|[=,"' ])-Werror(?:$|[,"' ]|=all-warnings)/.test(word));
  return [
    ...(isStrict ? UNCHECKED_RESULTS : []),
    ...(isStrict && compiler === "gpu" ? [UNUSED_FLAGS, FAILED_UNROLLING] : []),
    ...(compiler === "gpu" && port.sources().mayNarrow() ? [NARROWING] : []),
  ].filter((flag) => !words.some((word) => word === flag || word === flag.replace("error=", "")));
}

/** The first argument that is an object or archive and follows a source. `hidden` where no flag can go between. */
function objectBehindSource(port: ScriptPort, { args, words, command }: Invocation): Word | "hidden" | undefined {
  if (!words.some(isSource) || !words.some((word) => OBJECT.test(word))) return undefined;
  let first: Word | undefined;
  let hasSource = false;
  for (const [index, arg] of args.entries()) {
    if (/^-(?:o|M[FT])$/.test(args[index - 1]?.text ?? "")) continue;
    const held = port.variables.expand(port.script, [arg], command.rule).lists.flatMap((list) => list.words);
    const [source, object] = [held.some(isSource), held.some((word) => OBJECT.test(word))];
    if (source && (object || first)) return "hidden";
    if (object && hasSource) first ??= arg;
    hasSource ||= source;
  }
  return first ?? (hasSource ? undefined : "hidden");
}

/** A variable that is also used for something unknown keeps its value, so the command has to step around it. */
function variableKeepingNvcc(
  { script, variables, toolkit, family }: ScriptPort,
  { program }: Invocation,
): string | undefined {
  return [...variables.expandProgram(script, program).variables].find((name) =>
    variables
      .of(name)
      .some(([{ value }, home]) =>
        toolkit
          .nvccMentionsIn(home)
          .some(
            (mention) =>
              value.start <= mention.start &&
              mention.end <= value.end &&
              !(family.callers.includes(home) ? namesCompiler(name) : toolkit.mayChange(home, mention)),
          ),
      ),
  );
}

function append(port: ScriptPort, { args }: Invocation, flags: string): void {
  const redirection = args.findIndex(({ text }) => /^\d?[<>]/.test(text));
  const last = args.at(redirection < 0 ? -1 : redirection - 1);
  if (last) port.edit(buildCompiler, insert(last.end, ` ${flags}`));
}

function wrap(port: ScriptPort, { program }: Invocation, reason: string): void {
  port.edit(buildWrapper, insert(program.start, `${port.wrapper()} `));
  port.draft.report(buildWrapper, program, `this command goes through the wrapper, because ${reason}`);
}

function reasonToWrap(port: ScriptPort, invocation: Invocation): string | undefined {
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

function compilesWith({ invocations }: ScriptPort, extension: RegExp): boolean {
  return invocations.some(({ words }) => words.some((word) => extension.test(word) && isSource(word)));
}

/** `CXX = nvcc` also reaches Make's built-in rules, sub-makes and the programs that a script starts. */
function wrapImplicitCompilers(port: ScriptPort): Set<string> {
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

/** NVTX 3 is all headers, and ROCTX is a library. */
function linkTracing(port: ScriptPort, invocation: Invocation): void {
  const { words } = invocation;
  const links = !onlyCompiles(invocation) && words.some((word) => OBJECT.test(word) || isSource(word));
  const isOtherStep = words.some((word) => /^--?(?:lib|dlink|device-link|lnvToolsExt|lroctx64)$/.test(word));
  if (!links || isOtherStep || !port.usesCuda() || !port.sources().tables.has("nvtx")) return;
  append(port, invocation, "-lroctx64");
}

function checkHostUnits(port: ScriptPort, own: Invocation[]): void {
  if (!port.usesCuda()) return;
  const toHipcc = port.invocations.flatMap(({ compiler, words }) =>
    compiler === "gpu" ? picked(words, cxxFileIn) : [],
  );
  for (const { compiler, program, words } of own) {
    const given = compiler === "host" ? picked(words, cxxFileIn) : [];
    if (given.length > 0) reportHostUnits(port.draft, program, given, toHipcc, port.sources());
  }
}

function hostFlags(port: ScriptPort): string {
  return `${PLATFORM} -I${port.refer("ROCM_ROOT")}/include`;
}

function editHostCommand(port: ScriptPort, invocation: Invocation): void {
  const { program, words } = invocation;
  const compiles = onlyCompiles(invocation) || words.some(isSource);
  if (!port.usesCuda() || /^\$[({]COMPILE\./.test(program.text) || words.includes("-")) return;
  const added = [];
  if (compiles && !words.includes(PLATFORM) && port.sources().hostUnitsUseGpu)
    added.push(hostFlags(port), ...keptWarnings(port, invocation));
  // hipcc knows where ROCm's libraries are. The host's linker was told of CUDA's, or found them by itself.
  const linksCuda =
    !onlyCompiles(invocation) && words.some((word) => word.startsWith("-l") && libraryMapping(word.slice(2))?.hip);
  if (linksCuda && !searchesRocm(port, invocation)) added.push(`-L${port.refer("ROCM_ROOT")}/lib`);
  if (linksOpenMp(port, invocation)) append(port, invocation, openMpRuntime(port));
  if (added.length > 0) port.edit(buildCompiler, insert(program.end, ` ${added.join(" ")}`));
}

/** Whether one of the command's -L flags is pointed at ROCm. */
function searchesRocm({ toolkit, flow }: ScriptPort, { words, variables }: Invocation): boolean {
  const isRewritten = [...variables].every(
    (name) => toolkit.variables.heldBy(name) !== undefined || !(flow.usesOf(name) & Use.unknown),
  );
  const isToolkits = (word: string): boolean => /^lib/.test(toolkit.variables.below(word.replace(/^-L|"/g, "")) ?? "");
  return isRewritten && words.some((word) => word.startsWith("-L") && (word.includes("ROCM_") || isToolkits(word)));
}

/** Make's built-in rules for C and C++ take CPPFLAGS. */
function prepareImplicitHostRules(port: ScriptPort): void {
  const { script, family, invocations } = port;
  const links = invocations.some((one) => one.script === script && !onlyCompiles(one));
  if (!links || !port.usesCuda() || family.scripts.some(({ text }) => /CPPFLAGS.*__HIP_PLATFORM_AMD__/.test(text)))
    return;
  const { extensions, hostUnitsUseGpu } = port.sources();
  const isImplicit =
    (extensions.has("c") && !compilesWith(port, /\.c$/)) ||
    (["cc", "cpp"].some((kind) => extensions.has(kind)) && !compilesWith(port, /\.c(?:c|pp)$/));
  if (!isImplicit || !hostUnitsUseGpu) return;
  const { text } = script;
  const lineEnd = lineEndAt(text, text.length);
  const lines = [
    ...(text.endsWith("\n") ? [] : [""]),
    "",
    "# For the files that Make's built-in rules compile",
    `override CPPFLAGS += ${hostFlags(port)}`,
    "",
  ];
  port.edit(buildCompiler, insert(text.length, lines.join(lineEnd)));
}

/** OpenMP code from hipcc calls LLVM's runtime, which serves GCC's code too. */
function linksOpenMp({ invocations }: ScriptPort, link: Invocation): boolean {
  const usesOpenMp = ({ compiler, words }: Invocation): boolean =>
    compiler === "gpu" && words.some((word) => word.includes("-fopenmp"));
  const linksObjects = !onlyCompiles(link) && (link.isComputed || link.words.some((word) => OBJECT.test(word)));
  return linksObjects && !link.words.includes("-lomp") && invocations.some(usesOpenMp);
}

function openMpRuntime(port: ScriptPort): string {
  const folder = `${port.refer("ROCM_ROOT")}/lib/llvm/lib`;
  return `-L${folder} -Wl,-rpath,${folder} -lomp`;
}

/** With the host's compiler in the variable, the wrapper passes the command on as it is. */
function prepareEither(port: ScriptPort, invocation: Invocation): void {
  if (onlyCompiles(invocation) && !invocation.words.includes(PLATFORM) && port.sources().hostUnitsUseGpu)
    port.edit(buildCompiler, insert(invocation.program.end, ` ${hostFlags(port)}`));
}

/** `CXX = nvcc` under a condition leaves Make's own CXX on the other branch. */
function mayRunHost({ script, variables }: ScriptPort, { compiler, isEither, program }: Invocation): boolean {
  const name = Variables.nameIn(script, program.text) ?? "";
  return (
    isEither ||
    (compiler === "gpu" && HOST_VARIABLE.test(name) && variables.of(name).every(([{ isCertain }]) => !isCertain))
  );
}

function defineSwitches(port: ScriptPort, invocation: Invocation): void {
  const { words, program } = invocation;
  if (!port.usesCuda() || !(onlyCompiles(invocation) || words.some(isSource))) return;
  const certain = invocation.lists.flatMap((list) => (list.isCertain ? list.words : []));
  const lacking = [...port.sources().hipSwitches].filter(
    (name) => !certain.some((word) => word.split("=")[0] === `-D${name}`),
  );
  if (lacking.length > 0) port.edit(buildCompiler, insert(program.end, lacking.map((name) => ` -D${name}`).join("")));
}
