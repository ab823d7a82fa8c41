// Rewrites the flags and libraries that are written out, in variables and commands.

import { libraryMapping } from "../../mappings/build-tables.js";
import { type Edit, remove, replace, type Span } from "../../text/edits.js";
import { buildUse } from "../context.js";
import { type FlagMatch, flagAt, translateFlag } from "../flags.js";
import { keepMeaning } from "../meanings.js";
import { Use } from "../reach.js";
import { buildFlag, buildToolkit, unsupportedLibrary } from "../rules.js";
import { mayLink } from "./destinations.js";
import { isShellWord } from "./script.js";
import type { ScriptPort } from "./script-port.js";
import { Variables } from "./variables.js";
import { functionCalls, splitWords, type Word } from "./words.js";

const FOR_NVCC = /NVCC|GENCODE|^(?:CUDA|CU|NV|GPU)_?\w*(?:FLAGS|OPTS|OPTIONS|ARCH)$/i;
const HOLDS_FLAGS = /^(?:foreach|if|or|strip|sort|filter-out|call)$/;

export function editFlags(port: ScriptPort): void {
  const { script, invocations, flow } = port;
  const reaching = (compiler: string): Set<string> =>
    new Set(invocations.filter((one) => one.compiler === compiler).flatMap((one) => [...one.variables]));
  const [gpu, host] = [reaching("gpu"), reaching("host")];
  for (const { name, words, value } of [...script.assignments, ...script.handedOn]) {
    const uses = flow.usesOf(name);
    const reachesNvcc = gpu.has(name) || (!host.has(name) && FOR_NVCC.test(name));
    // The files that use a variable may be out of sight, but one that only other programs get holds their flags.
    if (!(uses & Use.compiler) && uses & Use.unknown && !reachesNvcc) continue;
    const first = words.findIndex((word) => /^(?:&&|\||;)/.test(word.text));
    const own = first < 0 ? words : words.slice(0, first);
    editList(port, own, { reachesNvcc, reachesHost: host.has(name), needsQuotes: isShellWord(script, value) });
  }
  const byCommand = new Map(invocations.map((one) => [one.command, one]));
  for (const command of script.commands) {
    const { compiler, args } = byCommand.get(command) ?? {};
    if (args) editList(port, args, { reachesNvcc: compiler === "gpu", reachesHost: compiler === "host" });
    else if (mayLink(command.words))
      editList(port, command.words.slice(1), { reachesNvcc: false, reachesHost: true, onlyLibraries: true });
  }
}

interface Reach {
  reachesNvcc: boolean;
  reachesHost: boolean;
  needsQuotes?: boolean;
  onlyLibraries?: boolean;
}

function editList(port: ScriptPort, words: Word[], reach: Reach): void {
  const texts = words.map(({ text }) => text);
  const written = new Set<string>();
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as Word;
    const match = reach.onlyLibraries ? undefined : flagAt(texts, index, reach.reachesNvcc);
    const span = { start: word.start, end: words[index + (match?.length ?? 1) - 1]?.end ?? word.end };
    if (!reach.onlyLibraries) keepMeaning(port.draft, port.script.text, span);
    const targets = match ? flagTargets(port, match, span) : libraryTargets(port, word, reach);
    if (!match && !targets) editNested(port, word, reach);
    const [previous, next] = [words[index - 1], words[index + (match?.length ?? 1)]];
    index += (match?.length ?? 1) - 1;
    if (!targets) continue;
    const fresh = targets.filter(
      (target) =>
        !(written.has(target) && /^(?:-l|--offload-arch)/.test(target)) && !(target === "-g" && texts.includes(target)),
    );
    for (const target of fresh) written.add(target);
    const text = fresh.join(" ");
    if (text === port.script.text.slice(span.start, span.end)) continue;
    const quoted = reach.needsQuotes && fresh.length > 1 ? `"${text}"` : text;
    port.edit(
      match ? buildFlag : buildToolkit,
      text === "" ? removal(port, span, previous, next) : replace(span, quoted),
    );
    port.draft.count(buildUse(match?.name ?? word.text));
  }
}

/** Takes the space or line continuation before a word with it. */
function removal({ script }: ScriptPort, span: Span, previous: Word | undefined, next: Word | undefined): Edit {
  if (previous) return remove({ start: previous.end, end: span.end });
  const isSpaced = script.text[span.start - 1] === " " && (!next || script.text[span.end] === " ");
  return remove({ start: span.start - Number(isSpaced), end: span.end });
}

function flagTargets(port: ScriptPort, match: FlagMatch, span: Span): string[] | undefined {
  const variable = match.flag.action === "architecture" ? architectureVariable(port, match.value ?? "") : undefined;
  const targets = translateFlag(match, port.flagSettings);
  if (!Array.isArray(targets)) return undefined;
  if (targets.length === 0 && match.flag.note)
    port.draft.report(buildFlag, span, `${match.name} is dropped: ${match.flag.note}`);
  if (variable) return [`--offload-arch=${match.value}`];
  return targets.flatMap((target) => libraryWords(port, target, span) ?? [target]);
}

/** With `ARCH = sm_60` and `-arch=$(ARCH)` its only use, the project's own variable goes on naming the GPU. */
function architectureVariable(port: ScriptPort, value: string): string | undefined {
  const { script, variables, family } = port;
  const name = Variables.nameIn(script, value);
  const assignments = variables.of(name ?? "");
  const namesGpu = assignments.every(
    ([{ words }, home]) => home === script && words.length === 1 && /^sm_\d+a?$/.test(words[0]?.text ?? ""),
  );
  if (!name || assignments.length === 0 || !namesGpu || !family.isWhole) return undefined;
  if (port.isReplaced(assignments[0]?.[0].words[0] as Word)) return name;
  const otherUse = new RegExp(`(?<!-arch[= ]|-architecture[= ])\\$[({]?${name}\\b`);
  if (family.scripts.some(({ text, code }) => code.some(({ start, end }) => otherUse.test(text.slice(start, end)))))
    return undefined;
  for (const [{ words }] of assignments) port.edit(buildFlag, replace(words[0] as Word, port.refer("HIP_ARCH")));
  return name;
}

function libraryTargets(port: ScriptPort, word: Word, { reachesNvcc, reachesHost }: Reach): string[] | undefined {
  // clang's OpenMP code calls its own runtime, not GCC's.
  if (word.text === "-lgomp" && reachesNvcc && !reachesHost) return ["-fopenmp"];
  // A file's name may be what a command writes or removes.
  const isFlag = word.text.startsWith("-l");
  const uses = port.flow.usesAt(port.script, word.start);
  return isFlag || (uses & (Use.compiler | Use.otherProgram | Use.unknown)) === Use.compiler
    ? libraryWords(port, word.text, word)
    : undefined;
}

function libraryWords(port: ScriptPort, word: string, span: Span): string[] | undefined {
  const { draft, context } = port;
  const name = /^-l([\w-]+)$|^(?:\S*\/|-l:)lib(\w+_static|cudadevrt|culibos)\.a$/.exec(word)?.slice(1).find(Boolean);
  const mapping = name ? libraryMapping(name) : undefined;
  if (!mapping) return undefined;
  if (mapping.hip !== undefined)
    return [mapping.hip, context.options.roc && mapping.roc].filter(Boolean).map((one) => `-l${one}`);
  draft.report(unsupportedLibrary, span, `the library ${name} has no ROCm counterpart`, { advice: mapping.advice });
  draft.count(buildUse(word, false));
  port.keep(span);
  return undefined;
}

/** Lists inside Make's functions, and the defaults of the shell's variables. */
function editNested(port: ScriptPort, word: Word, reach: Reach): void {
  const { text, dialect } = port.script;
  const inner = { ...reach, needsQuotes: false };
  const fallback = dialect === "shell" ? /^"?\$\{\w+:?[-=]"?(?=.*\}"?$)/s.exec(word.text)?.[0] : undefined;
  if (fallback) {
    const end = word.end - (/"?\}"?$/.exec(word.text)?.[0].length ?? 0);
    editList(port, splitWords(text, { start: word.start + fallback.length, end }), inner);
  }
  for (const call of dialect === "make" ? functionCalls(text, word) : []) {
    const lists = call.args.map((span) => splitWords(text, span));
    const body = lists.at(-1)?.map((one) => one.text) ?? [];
    const only = call.name === "foreach" ? flagAt(body, 0, false) : undefined;
    if (only?.flag.action === "architecture" && only.length === body.length) {
      port.edit(buildFlag, replace(call, port.flagSettings.architecture.join(" ")));
      port.draft.count(buildUse(only.name));
    } else if (call.name === "addprefix" && lists[0]?.[0]?.text === "-l") {
      for (const name of lists[1] ?? []) {
        const targets = libraryWords(port, `-l${name.text}`, name);
        if (targets) port.edit(buildToolkit, replace(name, targets.map((target) => target.slice(2)).join(" ")));
      }
    } else if (HOLDS_FLAGS.test(call.name)) for (const list of lists) editList(port, list, inner);
  }
}
