// Ports meson.build. Meson has no HIP language, so a generator compiles the .cu files, through the stand-in toolkit.

import { posix } from "node:path";
import { libraryMapping } from "../../mappings/build-tables.js";
import { SUPPORT_FOLDER, supportFolderFrom } from "../../mappings/support-folder.js";
import { LineOrder, linesAt } from "../../rules/includes/placement.js";
import type { TokenRange } from "../../scan/directives.js";
import { Draft } from "../../text/draft.js";
import type { Span } from "../../text/edits.js";
import { insert, remove, replace, wrap } from "../../text/edits.js";
import { indentAt, lineEndAt } from "../../text/lines.js";
import { picked } from "../../text/lists.js";
import type { BuildContext, BuildDraft } from "../context.js";
import { buildUse } from "../context.js";
import { flagAt, translateFlag } from "../flags.js";
import { buildByHand, buildCompiler, buildFlag, buildLeftover, buildToolkit, unsupportedLibrary } from "../rules.js";
import { hipSwitch, TOOLKIT_FILES, TOOLKIT_SCRIPT } from "../stand-in.js";
import { belowToolkit } from "../toolkit-layout.js";
import type { MesonArgument, MesonCall, MesonToken } from "./meson-syntax.js";
import { MesonFile } from "./meson-syntax.js";

const COMPILER_SCRIPT = "hip_meson.py";
const MARK = "# Settings for HIP";
const TARGET =
  /^(?:executable|(?:static_|shared_)?library|both_libraries|shared_module|build_target|extension_module)$/;
const TAKES_LANGUAGES = /^(?:project|add_languages|get_compiler|add_(?:project|global)_link_arguments)$/;
const MENTIONS_CUDA = /'(?:cuda|nvcc|cudart)\b|\/cuda\b/;

/** What all the meson.build files of one project say together. */
interface Project {
  /** Whether Meson itself compiled the .cu files, and no generator of the project's. */
  hasLanguage: boolean;
  usesCuda: boolean;
  /** The variables that may hold a .cu file. */
  holdingSources: Set<string>;
  /** Those that go into link_args. */
  linking: Set<string>;
}

export function draftMeson(text: string, context: BuildContext): BuildDraft {
  const draft = new Draft();
  const file = new MesonFile(text);
  const project = projectAround(context, file);
  const opening = file.calls.find(({ name, owner }) => name === "project" && !owner);
  if (!project.usesCuda) return { draft, support: [] };
  const support = opening ? [...TOOLKIT_FILES, COMPILER_SCRIPT] : [];
  if (context.options.keepCuda) {
    const advice = `Run each step through the stand-in toolkit, as in \`${SUPPORT_FOLDER}/${TOOLKIT_SCRIPT} meson setup build\`.`;
    if (opening)
      draft.report(hipSwitch, opening, "Meson chooses its compilers before it reads a switch", {
        severity: "warning",
        advice,
      });
    return { draft, support: opening ? TOOLKIT_FILES : [] };
  }
  for (const call of file.calls) editCall(file, call, project, draft);
  for (const index of file.tokens.keys()) editString(file, index, project, draft);
  for (const { name, range } of file.assignments()) if (project.linking.has(name)) dropLinkFlags(file, range, draft);
  if (opening && !text.includes(MARK)) addSettings(file, opening, context, draft);
  return { draft, support };
}

function projectAround({ path, files }: BuildContext, own: MesonFile): Project {
  let root = posix.dirname(path);
  const textIn = (folder: string): string => files.read(posix.join(folder, "meson.build")) ?? "";
  while (!/^project\s*\(/m.test(textIn(root)) && root !== posix.dirname(root)) root = posix.dirname(root);
  const others = files
    .list()
    .filter(
      (one) => one !== path && posix.basename(one) === "meson.build" && (root === "." || one.startsWith(`${root}/`)),
    );
  const all = [own, ...others.map((one) => new MesonFile(files.read(one) ?? ""))];
  const assignments = all.flatMap((file) =>
    file.assignments().map(({ name, range }) => ({ name, tokens: file.within(range) })),
  );
  const holdingSources = new Set<string>();
  for (let known = -1; known < holdingSources.size; ) {
    known = holdingSources.size;
    for (const { name, tokens } of assignments)
      if (tokens.some((one) => holdsSource(one, holdingSources))) holdingSources.add(name);
  }
  const argumentsOf = (test: (call: MesonCall, argument: MesonArgument) => boolean): MesonToken[] =>
    all.flatMap((file) =>
      file.calls.flatMap((call) => call.args.filter((one) => test(call, one)).flatMap((one) => file.within(one))),
    );
  const enables = argumentsOf(({ name }) => /^(?:project|add_languages)$/.test(name)).some(
    ({ value }) => value === "cuda",
  );
  return {
    hasLanguage: enables || all.some(({ text }) => text.includes("hipcc = generator(")),
    usesCuda: all.some(({ text }) => MENTIONS_CUDA.test(text)),
    holdingSources,
    linking: new Set(argumentsOf((_, { keyword }) => keyword === "link_args").map(({ text }) => text)),
  };
}

function holdsSource({ text, value }: MesonToken, variables: Set<string>): boolean {
  return value === undefined ? variables.has(text) : value.endsWith(".cu");
}

function editCall(file: MesonFile, call: MesonCall, project: Project, draft: Draft): void {
  const { name, args } = call;
  const keyword = (wanted: string): MesonArgument | undefined => args.find((one) => one.keyword === wanted);
  const stringsIn = (range: TokenRange | undefined): string[] =>
    range ? picked(file.within(range), ({ value }) => value) : [];
  const [first = ""] = stringsIn(args[0]);
  const become = (text: string, used: string): void => {
    draft.edit(buildToolkit, replace(call, text));
    draft.count(buildUse(used));
  };
  if (/^(?:dependency|find_library)$/.test(name) && (/^cuda(?:-[\d.]+)?$/.test(first) || libraryMapping(first))) {
    const libraries = name === "dependency" && first.startsWith("cuda") ? stringsIn(keyword("modules")) : [first];
    for (const library of libraries.filter((one) => libraryMapping(one)?.hip === undefined))
      draft.report(unsupportedLibrary, call, `the library ${library} has no ROCm counterpart`, {
        advice: libraryMapping(library)?.advice,
      });
    if (keyword("modules") && libraries.length === 0)
      draft.report(buildByHand, call, "these modules are computed: add each to link_args as -lNAME");
    become(
      `declare_dependency(version: '12.9', link_args: [${libraries.map((one) => `'-l${one}'`).join(", ")}])`,
      "CUDA dependency",
    );
  } else if (/^nvcc_arch_(?:flags|readable)$/.test(name)) become("[]", name);
  else if (/^add_(?:project|global)_arguments$/.test(name) && stringsIn(keyword("language")).includes("cuda"))
    addArguments(file, call, draft);
  else if (TARGET.test(name) && project.hasLanguage) editTarget(file, call, project, draft);
  else if (name === "get_option" && /^cuda_(?:args|link_args|std|ccbindir)$/.test(first))
    draft.report(buildByHand, call, `Meson has the option ${first} only for its CUDA language`);
  else if (name === "get_compiler" && first === "cuda")
    draft.report(buildLeftover, call, "this is now the C++ compiler, whose name and version are not nvcc's");
}

function addArguments(file: MesonFile, call: MesonCall, draft: Draft): void {
  const given = call.args.filter(({ keyword }) => !keyword);
  const languages = file
    .within(call.args.find(({ keyword }) => keyword === "language") as MesonArgument)
    .filter(({ value }) => value);
  const flags = file.text.slice(given[0]?.start, given.at(-1)?.end);
  const others = languages.filter(({ value }) => value !== "cuda").map(({ text }) => text);
  const forOthers = `${lineEndAt(file.text, call.start)}${indentAt(file.text, call.start)}${call.name}(${flags}, language: [${others.join(", ")}])`;
  draft.edit(buildFlag, replace(call, `hip_args += [${flags}]${others.length > 0 ? forOthers : ""}`));
}

/** The target gets a C++ file that carries its flags to the generator: see hip_meson.py. */
function editTarget(file: MesonFile, call: MesonCall, project: Project, draft: Draft): void {
  const [name, ...rest] = call.args;
  const flags = rest.find(({ keyword }) => keyword === "cuda_args");
  const sources = rest.filter(({ keyword }) => !keyword || /^(?:sources|dependencies)$/.test(keyword));
  for (const linked of rest.filter(({ keyword }) => keyword === "link_args")) dropLinkFlags(file, linked, draft);
  const hasSource = sources.some((one) => file.within(one).some((token) => holdsSource(token, project.holdingSources)));
  if (!name || (!hasSource && !flags) || file.text.slice(call.start, call.end).includes(".hip-flags.cpp")) return;
  const textOf = ({ start, end }: Span): string => file.text.slice(start, end);
  const output = `'@0@-${file.calls.indexOf(call)}.hip-flags.cpp'.format(${textOf(name)})`;
  const carrier = `configure_file(output: ${output}, capture: true, command: [hip_flags, hip_args${flags ? `, ${textOf(flags.value)}` : ""}])`;
  const before = call.args[call.args.indexOf(flags as MesonArgument) - 1];
  const separator = textOf(call).includes("\n")
    ? `${lineEndAt(file.text, call.start)}${indentAt(file.text, call.args.at(-1)?.start ?? 0) || "  "}`
    : " ";
  draft.edit(
    buildCompiler,
    insert(name.end, `,${separator}${carrier}`),
    ...(flags && before ? [remove({ start: before.end, end: flags.end })] : []),
  );
}

/** nvcc did the link, and the C++ compiler does it now. */
function dropLinkFlags(file: MesonFile, range: TokenRange, draft: Draft): void {
  for (const token of file.within(range)) {
    const match = flagAt([token.value ?? ""], 0, false);
    const targets = match && translateFlag(match, { architecture: [], needsCxx17: () => false });
    if (Array.isArray(targets))
      draft.edit(buildFlag, replace(token, `[${targets.map((one) => `'${one}'`).join(", ")}]`));
    else if (match) draft.report(buildByHand, token, `the C++ compiler links now, and does not take ${match.name}`);
  }
}

function editString(file: MesonFile, index: number, project: Project, draft: Draft): void {
  const token = file.tokens[index] as MesonToken;
  const { value } = token;
  if (value === undefined) return;
  const around = file.calls.filter(({ first, last }) => first < index && index < last);
  const inner = around.at(-1);
  const isLanguage =
    value === "cuda" && inner && (TAKES_LANGUAGES.test(inner.name) || file.word(index - 2) === "link_language");
  const below = value.startsWith("/") ? belowToolkit(value) : undefined;
  if (isLanguage && (inner.name !== "project" || index !== inner.args[0]?.first)) {
    const isNeedless = file.word(index - 1) === "," && file.within(inner).some((one) => one.value === "cpp");
    draft.edit(
      buildCompiler,
      isNeedless ? remove({ start: file.tokens[index - 1]?.start ?? 0, end: token.end }) : replace(token, "'cpp'"),
    );
    draft.count(buildUse("CUDA language"));
  } else if (/^cuda_\w+=/.test(value) && inner) {
    // The standard goes into hip_args. Meson refuses the option without the language.
    const comma = file.word(index + 1) === "," ? file.tokens[index + 1] : undefined;
    const isInList = /^[[,]$/.test(file.word(index - 1));
    draft.edit(buildFlag, isInList ? remove({ start: token.start, end: (comma ?? token).end }) : replace(token, "[]"));
    if (inner.name !== "project" || !value.startsWith("cuda_std="))
      draft.report(buildByHand, token, `${value} is dropped: put its flag into the target's cuda_args`);
  } else if (
    below !== undefined &&
    !around.some(({ name }) => /^(?:run_command|install_\w+|add_install_script)$/.test(name))
  )
    draft.edit(buildToolkit, replace(token, below ? `(hip_toolkit / '${below}')` : "hip_toolkit"));
  else if (/^--?(?:rdc|relocatable-device-code)(?:=true)?$|^--?(?:dc|device-c)$/.test(value) && project.hasLanguage)
    draft.report(buildByHand, token, "separate device code needs a link by hipcc, which Meson cannot do", {
      advice: `Build these files with Meson's own CUDA language, through ${SUPPORT_FOLDER}/${TOOLKIT_SCRIPT} and --keep-cuda.`,
    });
  else if (value.endsWith(".cu") && project.hasLanguage) compileSource(file, index, around, draft);
}

function compileSource(file: MesonFile, index: number, around: MesonCall[], draft: Draft): void {
  const list = around.at(-1)?.name === "files" ? around.at(-1) : undefined;
  const isOwnUse = ({ name }: MesonCall): boolean =>
    !TARGET.test(name) && !/^(?:files|format|declare_dependency)$/.test(name);
  const item = file.itemAround(index);
  if (around.some(isOwnUse) || file.word(item.last + 1) === ":" || file.word(item.first - 2) === "extra_files") return;
  draft.count(buildUse(".cu source"));
  const isSource = (argument: MesonArgument): boolean =>
    file.within(argument).some(({ value }) => value?.endsWith(".cu"));
  if (!list) draft.edit(buildCompiler, wrap(file.spanOf(item), "hipcc.process(", ")"));
  // files() takes only names, so the others get a call each.
  else if (list.args.find(isSource)?.first === item.first)
    draft.edit(
      buildCompiler,
      replace({ start: list.start, end: file.tokens[list.first + 1]?.end ?? 0 }, "["),
      ...list.args.map((one) => wrap(one, isSource(one) ? "hipcc.process(" : "files(", ")")),
      replace({ start: list.end - 1, end: list.end }, "]"),
    );
}

function addSettings({ text }: MesonFile, opening: MesonCall, { path }: BuildContext, draft: Draft): void {
  const support = `meson.current_source_dir() / '${supportFolderFrom(path)}`;
  const standard = /'cuda_std=([\w+]+)'/.exec(text.slice(opening.start, opening.end))?.[1];
  const lines = [
    "",
    `${MARK}. HIP_ARCH in the environment names the GPUs.`,
    "add_languages('cpp', native: false)",
    "hip_toolkit = meson.current_build_dir() / 'cuda-for-amd'",
    `hip = run_command('bash', ${support}/${TOOLKIT_SCRIPT}', '--into', hip_toolkit, '--flags', check: true).stdout().split('\\n\\n')`,
    "add_project_arguments(hip[0].strip().split('\\n'), language: ['c', 'cpp'])",
    "add_project_link_arguments(hip[1].strip().split('\\n'), language: ['c', 'cpp'])",
    "meson.override_find_program('nvcc', find_program(hip_toolkit / 'bin/nvcc'))",
    `hip_args = [${standard ? `'-std=${standard}'` : ""}]`,
    "hip_flags = ['printf', '// %s\\n']",
    "hipcc = generator(find_program('python3'), output: '@PLAINNAME@.o', depfile: '@PLAINNAME@.d',",
    `  arguments: [${support}/${COMPILER_SCRIPT}', hip_toolkit / 'bin/nvcc', '@INPUT@', '@OUTPUT@', '@DEPFILE@'])`,
  ];
  draft.edit(
    buildCompiler,
    linesAt(text, text.indexOf("\n", opening.end) + 1 || text.length, lines, LineOrder.Support),
  );
}
