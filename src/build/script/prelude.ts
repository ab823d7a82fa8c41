// The few settings that a port puts at the top of a script.

import { supportFolderFrom } from "../../mappings/support-folder.js";
import { insert } from "../../text/edits.js";
import { lineEndAt } from "../../text/lines.js";
import { defaultArch } from "../context.js";
import { FORTRAN_WRAPPER_FILE } from "../fortran.js";
import { buildCompiler } from "../rules.js";
import { NVIDIA_SCRIPT, WRAPPER_FILE } from "../wrapper.js";
import { PLATFORM } from "./host-commands.js";
import type { Invocation } from "./invocations.js";
import { FORTRAN_WRAPPER_VARIABLE, PRELUDE_MARK, WRAPPER_VARIABLE } from "./invocations.js";
import type { ScriptPort, Setting } from "./script-port.js";

const WRAPPERS: [variable: Setting, file: string][] = [
  [WRAPPER_VARIABLE, WRAPPER_FILE],
  [FORTRAN_WRAPPER_VARIABLE, FORTRAN_WRAPPER_FILE],
];

export function usesSetting({ draft }: ScriptPort, setting: Setting): boolean {
  const pieces = draft.changes.flatMap(({ edits }) => edits.flatMap((edit) => edit.pieces));
  return pieces.some((piece) => typeof piece === "string" && piece.includes(setting));
}

/** Returns whether the script can also build for NVIDIA. */
export function addPrelude(port: ScriptPort): boolean {
  const { text, dialect } = port.script;
  const lines = (dialect === "make" ? makeLines(port) : shellLines(port)).filter((line) => {
    const name = /^(?:export )?(\w+) ?[?:]?=/.exec(line)?.[1];
    return name ? !new RegExp(`^(?:export )?${name} ?[?:]?=`, "m").test(text) : !text.includes(line);
  });
  const isOwn = ({ script }: Invocation): boolean => script === port.script;
  const compiles = lines.length > 0 || port.invocations.some((one) => isOwn(one) && one.compiler === "gpu");
  const wasReady = text.includes(NVIDIA_SCRIPT);
  // A file that reads HIP_PLATFORM makes its own choice.
  const getsReady =
    compiles && !port.context.options.inlineSupport && !/\bHIP_PLATFORM\b/.test(text) && port.draft.changes.length > 0;
  if (getsReady) lines.push(...nvidiaLines(port));
  // The mark also tells other files of the build that this one's hipcc was nvcc.
  const isMarked = text.includes(PRELUDE_MARK);
  if (
    lines.length === 0 &&
    (isMarked || !port.draft.uses.some(({ name }) => name === "nvcc") || port.family.scripts.length === 1)
  )
    return wasReady;
  const offset = afterOpeningComments(text, dialect === "shell");
  const lineEnd = lineEndAt(text, offset);
  port.edit(buildCompiler, insert(offset, [...(isMarked ? [] : [PRELUDE_MARK]), ...lines, "", ""].join(lineEnd), -1));
  return wasReady || getsReady;
}

function nvidiaLines({ script }: ScriptPort): string[] {
  const path = `${supportFolderFrom(script.path)}/${NVIDIA_SCRIPT}`;
  if (script.dialect === "make")
    return [
      "ifeq ($(HIP_PLATFORM),nvidia)",
      `include $(shell bash $(dir $(lastword $(MAKEFILE_LIST)))${path} --root)/settings.mk`,
      "endif",
    ];
  return [
    `[ "\${HIP_PLATFORM:-}" != nvidia ] || . "$(bash "$(dirname "\${BASH_SOURCE:-$0}")/${path}" --root)/settings.sh"`,
  ];
}

/** A batch system reads its `#SBATCH` lines only up to the first command. */
export function afterOpeningComments(text: string, takesAll: boolean): number {
  const opening = /^(?:[ \t]*(?:#(?:[^\n\\]|(?<![\x81-\xfe])\\\r?\n|\\)*)?\r?\n)*/.exec(text)?.[0] ?? "";
  const paragraphs = /^[\s\S]*\n[ \t]*\r?\n/.exec(opening)?.[0] ?? "";
  const isDirective = /^#(?:!|SBATCH|PBS|BSUB|\$ )/m.test(opening.slice(paragraphs.length));
  return (takesAll && isDirective) || (opening.startsWith("#!") && paragraphs === "")
    ? opening.length
    : paragraphs.length;
}

function wrapperPath({ script }: ScriptPort, file: string): string {
  return `${supportFolderFrom(script.path)}/${file}`;
}

function makeLines(port: ScriptPort): string[] {
  const uses = (setting: Setting): boolean => usesSetting(port, setting);
  const wrappers = WRAPPERS.filter(([variable]) => uses(variable));
  const wraps = wrappers.length > 0;
  const root = port.refer("ROCM_ROOT");
  const runtimes = `$(wildcard ${root}/lib*/libamdhip64.so ${root}/lib/*-linux-gnu/libamdhip64.so) ${root}/lib/`;
  return [
    (uses("HIP_ARCH") || wraps) && `HIP_ARCH ?= ${defaultArch(port.context.options)}`,
    wraps && "export HIP_ARCH",
    wraps && port.sources().needsCxx17 && "export HIPIFY_CXX17 = 1",
    (uses("ROCM_ROOT") || uses("ROCM_LIB")) &&
      `${port.nameOf("ROCM_ROOT")} := $(or $(ROCM_PATH),$(shell hipconfig --rocmpath),/opt/rocm)`,
    uses("ROCM_LIB") && `${port.nameOf("ROCM_LIB")} := $(patsubst %/,%,$(dir $(firstword ${runtimes})))`,
    uses("HIP_PLATFORM_FLAG") && `HIP_PLATFORM_FLAG := ${PLATFORM}`,
    ...wrappers.map(([variable, file]) => `${variable} := ${wrapperInMake(port, file)}`),
  ].filter((line) => line !== false);
}

function wrapperInMake(port: ScriptPort, file: string): string {
  const path = `$(dir $(lastword $(MAKEFILE_LIST)))${wrapperPath(port, file)}`;
  // Quotes would not survive in a variable such as CC, which other programs split into words.
  if (port.wrapperTravels) return String.raw`$(subst $() ,\ ,$(abspath ${path}))`;
  return port.family.scripts.some(({ text }) => /[\t;&(@ ]cd\s/.test(text)) ? `"$(abspath ${path})"` : path;
}

function shellLines(port: ScriptPort): string[] {
  const uses = (setting: Setting): boolean => usesSetting(port, setting);
  const wrappers = WRAPPERS.filter(([variable]) => uses(variable));
  const wraps = wrappers.length > 0;
  const root = `"${port.refer("ROCM_ROOT")}"`;
  const runtimes = `ls ${root}/lib*/libamdhip64.so ${root}/lib/*-linux-gnu/libamdhip64.so 2>/dev/null | head -n 1`;
  return [
    (uses("HIP_ARCH") || wraps) && `export HIP_ARCH="\${HIP_ARCH:-${defaultArch(port.context.options)}}"`,
    (uses("ROCM_ROOT") || uses("ROCM_LIB")) &&
      `${port.nameOf("ROCM_ROOT")}="\${ROCM_PATH:-$(hipconfig --rocmpath || echo /opt/rocm)}"`,
    uses("ROCM_LIB") && `${port.nameOf("ROCM_LIB")}="$(dirname "$(${runtimes})")"`,
    uses("HIP_PLATFORM_FLAG") && `HIP_PLATFORM_FLAG=${PLATFORM}`,
    wraps && port.sources().needsCxx17 && "export HIPIFY_CXX17=1",
    ...wrappers.map(
      ([variable, file]) => `${variable}="$(cd "$(dirname "\${BASH_SOURCE:-$0}")" && pwd)/${wrapperPath(port, file)}"`,
    ),
  ].filter((line) => line !== false);
}
