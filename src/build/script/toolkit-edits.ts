// Rewrites the toolkit's programs, folders and files wherever a script names them.

import { buildTables, libraryMapping } from "../../mappings/build-tables.js";
import { headerMapping } from "../../mappings/headers.js";
import { replace, type Span } from "../../text/edits.js";
import { lineStartAt } from "../../text/lines.js";
import { buildUse } from "../context.js";
import { buildCompiler, buildToolkit, downloadedLibrary, nvidiaProgram } from "../rules.js";
import { variablesAtRisk } from "./removals.js";
import type { ScriptPort } from "./script-port.js";
import { IN_TOOLKIT, keepRemovedPaths, pinEnvironment, TOOLKIT_FOLDER, toolkitVariables } from "./toolkit-folder.js";

const INSTALLED = String.raw`(?<![\w)}./~*-]|-[A-HJKM-Za-z])(?<=^|[^\w]|-[IL])|(?<=-[IL]|:-)`;
const VARIABLE = String.raw`\$[({]?(\w+)[)}]?`;
const BELOW = String.raw`(?:/+(?:targets/[^/\s]+/)?(?:(lib(?:64|/x64)?(?:/stubs)?)|(include)(?:/([\w/]+(?:\.h)?))?)(?![\w.-]))?`;
const TOOLKIT_PATH = new RegExp(`(?:(?:${INSTALLED})(${TOOLKIT_FOLDER})|${VARIABLE})${BELOW}`, "g");
const LEADING_VARIABLE = new RegExp(`^${VARIABLE}`);
const NVCC =
  /(?<![\w.-])(?<!\$[({]?)(?:(?<![\w)}/.])((?:\/[\w.+-]+)+\/))?nvcc(?:\.exe)?(?![\w.+/-]|\s*[:?+]?=)|(?<=[@\t]-|:-)nvcc\b/g;
const LIBRARY_FILE = /\blib([\w-]+)\.so(?:\.\d+)*/g;
const MESSAGE = /\$\((?:info|warning|error) .*|\b(?:echo|printf) (?:"[^"]*"|'[^']*'|[^;&|\n])*/gs;

export function editToolkit(port: ScriptPort): void {
  const { text, code } = port.script;
  const atRisk = variablesAtRisk(port);
  const roots = toolkitVariables(port);
  for (const name of atRisk) roots.delete(name);
  keepRemovedPaths(port, atRisk);
  for (const span of code) {
    const written = text.slice(span.start, span.end);
    const each = (pattern: RegExp, source: string, action: (match: RegExpMatchArray, at: Span) => void): void => {
      for (const match of source.matchAll(pattern)) {
        const at = { start: span.start + match.index, end: span.start + match.index + match[0].length };
        if (!port.isReplaced(at)) action(match, at);
      }
    };
    if (port.context.options.rename)
      each(/\.cu(?![\w.]*h\b|\w)/g, written, (_, at) => port.edit(buildCompiler, replace(at, ".hip")));
    const withoutMessages = written.replace(MESSAGE, (message) =>
      message.includes("`") ? message : " ".repeat(message.length),
    );
    each(NVCC, withoutMessages, ([, folder = ""], at) => {
      const isToolkits = IN_TOOLKIT.test(folder);
      port.edit(
        buildCompiler,
        replace(
          { ...at, start: at.start + (isToolkits ? folder.length : 0) },
          folder && !isToolkits ? `${port.refer("ROCM_ROOT")}/bin/hipcc` : "hipcc",
        ),
      );
      port.draft.count(buildUse("nvcc"));
    });
    each(LIBRARY_FILE, withoutMessages, ([, name = ""], at) => {
      const target = libraryMapping(name)?.hip;
      if (target) port.edit(buildToolkit, replace(at, `lib${target}.so`));
    });
    if (/cuda/i.test(written) || roots.size > 0)
      each(TOOLKIT_PATH, written, (match, at) => editPath(port, match, at, roots));
  }
  pinEnvironment(port, atRisk);
  reportPrograms(port);
}

function editPath(port: ScriptPort, match: RegExpMatchArray, at: Span, roots: Set<string>): void {
  const [whole, folder, variable = "", libraries, include, header] = match;
  if (!folder && !roots.has(variable)) return;
  const { text } = port.script;
  const before = text.slice(Math.max(0, at.start - 10), at.start);
  const root = folder ? port.refer("ROCM_ROOT") : (LEADING_VARIABLE.exec(whole)?.[0] ?? "");
  let target = root;
  if (libraries)
    target =
      /(?:-L ?"?|rpath[,= ]|[:=]")$|:$/.test(before) || port.script.dialect === "shell"
        ? `${root}/lib`
        : port.refer("ROCM_LIB");
  if (include) target = `${root}/include${header ? `/${headerMapping(header)?.hip ?? header}` : ""}`;
  if (
    header &&
    !/-I ?$|-isystem[ =]?$/.test(before) &&
    /\b(?:cp|ln|install) [^\n]*$/.test(text.slice(lineStartAt(text, at.start), at.start))
  ) {
    const advice = "hipRTC has HIP's headers built in, so the copy may not be needed.";
    if (!headerMapping(header)?.hip)
      port.draft.report(buildToolkit, at, `ROCm has no include/${header} to copy`, { severity: "error", advice });
  }
  if (target !== whole) {
    port.edit(buildToolkit, replace(at, target));
    if (folder) port.draft.count(buildUse("toolkit folder"));
  }
  // Where ROCm is installed in /usr, -isystem would put the C library's headers before the C++ library's.
  const system = include && /-isystem[ =]?$/.exec(before)?.[0];
  if (system) port.edit(buildToolkit, replace({ start: at.start - system.length, end: at.start }, "-I"));
}

function reportPrograms({ script, draft }: ScriptPort): void {
  for (const { words } of script.commands) {
    const [program, verb, ...rest] = words;
    const name = program?.text.replace(/^.*\//, "") ?? "";
    const known = buildTables().programs.get(name);
    const module = /^(?:module|ml)$/.test(name)
      ? [verb, ...rest].find((word) => /^(?:cuda|nvhpc)/i.test(word?.text ?? ""))
      : undefined;
    if (program && known) {
      draft.report(nvidiaProgram, program, `${name} is not on an AMD machine`, {
        severity: known.stopsBuild ? "error" : "warning",
        advice: known.advice,
      });
    } else if (module) {
      draft.report(nvidiaProgram, module, `the module ${module.text} loads CUDA`, {
        advice: "Load your site's ROCm module instead.",
      });
    } else if (name === "git" && verb?.text === "clone") {
      const address = rest.find(
        ({ text }) => /:\/\/|@.*:/.test(text) && /cu|nv|gpu|thrust|nccl/i.test(text.replace(/^.*?\.\w+[/:]/, "")),
      );
      if (address) draft.report(downloadedLibrary, address, `${address.text} is downloaded, so it was not ported`);
    }
  }
  for (const { words } of script.assignments) {
    const [word] = words;
    const known = word && buildTables().programs.get(word.text.replace(/^.*\//, ""));
    if (known?.stopsBuild && word)
      draft.report(nvidiaProgram, word, `${word.text} is not on an AMD machine`, {
        severity: "error",
        advice: known.advice,
      });
  }
}
