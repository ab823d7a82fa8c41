// Ports configure.ac, its macros and its Makefile templates. They keep their tests for CUDA, and the stand-in
// toolkit passes them.

import { posix } from "node:path";
import type { ProjectFiles } from "../../facts/include-resolver.js";
import { layerOfProbes } from "../../keep/probe-layer.js";
import { libraryMapping } from "../../mappings/build-tables.js";
import { supportFolderFrom } from "../../mappings/support-folder.js";
import { Names } from "../../mappings/tables.js";
import { LineOrder, linesAt } from "../../rules/includes/placement.js";
import { Draft } from "../../text/draft.js";
import { wrap } from "../../text/edits.js";
import { picked } from "../../text/lists.js";
import type { BuildContext, BuildDraft } from "../context.js";
import { buildUse } from "../context.js";
import { buildCompiler, buildLeftover, buildToolkit } from "../rules.js";
import { afterBracket, isSingleQuoted } from "../script/words.js";
import { reportLibraries, STAND_IN, TOOLKIT_FILES, TOOLKIT_SCRIPT, toolkitRootsIn } from "../stand-in.js";

const MAKE_SETTING = "HIPIFY_MAKE";
const SIGN_OF_CUDA = /nvcc|cuda/i;
/** Comments and help show a path, and these commands may remove or overwrite it. */
const KEEPS_PATHS = /^\s*(?:#|dnl\b)|_HELP_STRING|AC_MSG_|\[\s+--with|\b(?:rm|mv|cp|ln|install|INSTALL\w*|echo)\b/;
const LINK_TEST = /AC_CHECK_LIB\(\s*\[?([\w-]+)\]?\s*,\s*\[?(\w+)|AC_SEARCH_LIBS\(\s*\[?(\w+)\]?\s*,\s*\[?([\w-]+)/g;

export function isAutotoolsFile(path: string, files: ProjectFiles): boolean {
  const name = posix.basename(path);
  return (
    /^configure\.(?:ac|in)$|\.(?:m4|am)$/.test(name) ||
    (name.endsWith(".in") && configureAbove(path, files) !== undefined)
  );
}

function configureAbove(path: string, files: ProjectFiles): string | undefined {
  for (let folder = posix.dirname(path); ; folder = posix.dirname(folder)) {
    const found = ["configure.ac", "configure.in"]
      .map((name) => posix.join(folder, name))
      .find((one) => files.has(one));
    if (found || folder === posix.dirname(folder)) return found;
  }
}

export function draftAutotools(text: string, context: BuildContext): BuildDraft {
  const { path, files } = context;
  const draft = new Draft();
  const configure = configureAbove(path, files);
  const isMakefile = /\.(?:am|in)$/.test(path) && path !== configure;
  if (!configure || /^# (?:Makefile\.in generated|generated automatically) by/m.test(text))
    return { draft, support: [] };
  const macros = macroTexts(configure, files);
  if (!SIGN_OF_CUDA.test(macros + text)) return { draft, support: [] };
  redirectPaths(text, isMakefile, draft);
  reportLibraries(text, draft);
  if (isMakefile && /nvcc|\.cu\b|cuda/i.test(text) && !text.includes(MAKE_SETTING))
    draft.edit(
      buildCompiler,
      linesAt(
        text,
        text.length,
        ["", "# Leads make to the toolkit that configure chose", `@${MAKE_SETTING}@`],
        LineOrder.Support,
      ),
    );
  if (path !== configure) return { draft, support: [] };
  addSettings(text, macros, context, draft);
  return { draft, support: TOOLKIT_FILES, layer: layerOfProbes(macros) };
}

const known = new WeakMap<ProjectFiles, Map<string, string>>();

/** configure.ac and the macro files below it, and which of its templates mention CUDA. */
function macroTexts(configure: string, files: ProjectFiles): string {
  const texts = known.get(files) ?? new Map<string, string>();
  known.set(files, texts);
  const prefix = configure.slice(0, configure.lastIndexOf("/") + 1);
  const below = (): string[] =>
    files.list().filter((one) => one.startsWith(prefix) && /\.(?:m4|am)$|(?:^|\/)Makefile\.in$/.test(one));
  const text =
    texts.get(configure) ??
    [configure, ...below()]
      .map((one) => files.read(one) ?? "")
      .filter((one) => SIGN_OF_CUDA.test(one))
      .join("\n");
  texts.set(configure, text);
  return text;
}

function redirectPaths(text: string, isMakefile: boolean, draft: Draft): void {
  for (const { 0: line, index } of text.matchAll(/^.*\/cuda.*/gim)) {
    for (const root of KEEPS_PATHS.test(line) ? [] : toolkitRootsIn(line)) {
      const span = { start: index + root.start, end: index + root.end };
      if (line.slice(0, root.start).endsWith(`${STAND_IN}:-`)) continue;
      if (isSingleQuoted(line, 0, root.start))
        draft.report(buildLeftover, span, `${root.text} still names CUDA: it is in single quotes`);
      // Automake warns of Make's functions, so the shell chooses.
      else draft.edit(buildToolkit, wrap(span, `${isMakefile ? "$" : ""}\${${STAND_IN}:-`, "}"));
      draft.count(buildUse("toolkit folder"));
    }
  }
}

function addSettings(text: string, macros: string, { path, files, options }: BuildContext, draft: Draft): void {
  const opening = /^AC_INIT\b/m.exec(text);
  if (!opening || text.includes(MAKE_SETTING)) return;
  const after = opening.index + opening[0].length;
  const end = text[after] === "(" ? afterBracket(text, after, text.length) : after;
  const script = `bash "$srcdir/${supportFolderFrom(path)}/${TOOLKIT_SCRIPT}"`;
  const settings = [
    `hip_settings=\`${script} --env\` || AC_MSG_ERROR([cannot build for AMD GPUs])`,
    'eval "$hip_settings"',
    `CPPFLAGS="$CPPFLAGS -D__HIP_PLATFORM_AMD__ $HIPIFY_DEFINES -I$${STAND_IN}/include \${HIPIFY_ROCM_INCLUDE:+-I$HIPIFY_ROCM_INCLUDE}"`,
    `LDFLAGS="$LDFLAGS -L$${STAND_IN}/lib -Wl,-rpath,$HIPIFY_ROCM_LIBRARIES"`,
    ...[
      ...new Set(
        picked(
          [...macros.matchAll(/AC_ARG_WITH\(\s*\[?(cuda(?:[-_](?:dir|path|home|root|prefix|toolkit))?)\]?\s*,/gi)],
          (match) => match[1],
        ),
      ),
    ].map(
      (option) =>
        `case $with_${option.replace("-", "_")} in */*) with_${option.replace("-", "_")}=$${STAND_IN} ;; esac`,
    ),
    ...linkTests(macros),
    `${MAKE_SETTING}="include $${STAND_IN}/settings.mk"`,
  ];
  const lines = options.keepCuda
    ? [
        "# USE_HIP=1 builds for AMD GPUs",
        'if test "x$USE_HIP" = x1; then',
        ...settings.map((line) => `  ${line}`),
        "fi",
      ]
    : ["# Settings for HIP. HIP_ARCH in the environment names the GPUs.", ...settings];
  draft.edit(
    buildCompiler,
    linesAt(
      text,
      text.indexOf("\n", end) + 1 || text.length,
      ["", ...lines, `AC_SUBST([${MAKE_SETTING}])`, ""],
      LineOrder.Support,
    ),
  );
  draft.count(buildUse("autotools"));
  if (files.has(posix.join(posix.dirname(path), "configure")))
    draft.report(
      buildLeftover,
      { start: opening.index, end: after },
      "the configure script was made from the old text, and still looks for CUDA",
      {
        advice: "Run `autoreconf -fi`.",
      },
    );
}

/** These tests link a function by its CUDA name and include no header, so they get their answers beforehand. */
function linkTests(macros: string): string[] {
  const answers = picked([...macros.matchAll(LINK_TEST)], ([, library, name, searched, searchedIn]) => {
    const isThere =
      libraryMapping(library ?? searchedIn ?? "")?.hip && Names.under([]).get(name ?? searched ?? "")?.hip;
    if (!isThere) return undefined;
    return library
      ? `ac_cv_lib_${library.replaceAll("-", "_")}_${name}=yes`
      : `ac_cv_search_${searched}=-l${searchedIn}`;
  });
  return [...new Set(answers)];
}
