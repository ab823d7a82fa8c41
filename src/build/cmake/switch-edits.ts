// Gives a CMake project that stays CUDA's a branch for USE_HIP, which leads it to the stand-in toolkit.

import { posix } from "node:path";
import { supportFolderFrom } from "../../mappings/support-folder.js";
import { LineOrder, linesAt } from "../../rules/includes/placement.js";
import type { Draft } from "../../text/draft.js";
import { applyChanges, replace, wrap } from "../../text/edits.js";
import { lineStartAt } from "../../text/lines.js";
import { groupedBy } from "../../text/lists.js";
import { Use } from "../reach.js";
import { buildLeftover } from "../rules.js";
import { hipSwitch, STAND_IN, TOOLKIT_FILES } from "../stand-in.js";
import { aboveComments, type CmakePort } from "./cmake-port.js";
import type { Command } from "./parse.js";
import { assignmentOf } from "./parse.js";
import type { CmakeMention } from "./path-edits.js";
import { mentionsIn } from "./path-edits.js";

const MODULE = "hip_for_cuda.cmake";
/** Other commands are part of a block's syntax, or search more places than they name. */
const CANNOT_BRANCH = /^(?:if|elseif|while|foreach|function|macro|end\w+|else|message|find_\w+)$/;

/** Returns the support files that the project needs. */
export function addCmakeSwitch(port: CmakePort, draft: Draft): string[] {
  const { commands, context, text } = port;
  for (const [command, mentions] of groupedBy(
    port.travels ? [] : mentionsIn(port).filter(isWrittenOut),
    ({ command }) => command,
  ))
    redirect(port, command, mentions, draft);
  const project = commands.find(({ name }) => name === "project");
  if (!project || !context.path.endsWith("CMakeLists.txt")) return [];
  const { extensions, tables } = context.sourcesIn(posix.dirname(context.path));
  if (!extensions.has("cu") && tables.size === 0) return [];
  const first = commands.find(({ name }) => !/^(?:cmake_minimum_required|cmake_policy)$/.test(name)) ?? project;
  const hasOption = commands.some(({ name, args }) => name === "option" && args[0]?.text === "USE_HIP");
  const lines = [
    ...(hasOption ? [] : ['option(USE_HIP "Build for AMD GPUs" "$ENV{USE_HIP}")']),
    "if(USE_HIP)",
    `  include("\${CMAKE_CURRENT_LIST_DIR}/${supportFolderFrom(context.path)}/${MODULE}")`,
    `elseif(${STAND_IN})`,
    '  message(FATAL_ERROR "This folder was configured with USE_HIP. Build for CUDA in another one.")',
    "endif()",
    "",
  ];
  if (!text.includes(MODULE))
    draft.edit(hipSwitch, linesAt(text, aboveComments(text, lineStartAt(text, first.start)), lines, LineOrder.Support));
  return [...TOOLKIT_FILES, MODULE];
}

/** The module sets the variables that name the toolkit. */
function isWrittenOut({ text, below }: CmakeMention): boolean {
  return text === "nvcc" || (text.startsWith("/") && below !== undefined);
}

function redirect(port: CmakePort, command: Command, mentions: CmakeMention[], draft: Draft): void {
  const { text } = port;
  const opener = command.parent && (command.parent.opener ?? command.parent);
  if (opener?.args[0]?.text === STAND_IN || /^(?:message|find_\w+)$/.test(command.name)) return;
  const isCompiler = assignmentOf(command)?.variable === "CMAKE_CUDA_COMPILER";
  const used = mentions.filter(({ uses }) => isCompiler || uses & ~Use.message);
  const mayChange = ({ uses }: CmakeMention): boolean => isCompiler || !(uses & Use.unknown);
  if (used.length === 0) return;
  if (CANNOT_BRANCH.test(command.name) || !used.every(mayChange)) {
    for (const mention of used) draft.report(buildLeftover, mention, `${mention.text} still names CUDA with USE_HIP`);
    return;
  }
  const forAmd = used.map((mention) => replace(mention, posix.join(`\${${STAND_IN}}`, mention.below ?? "bin/nvcc")));
  const edited = applyChanges(text, [{ edits: forAmd }]).text;
  const ported = edited.slice(command.start, edited.length - (text.length - command.end));
  const line = port.lineBreakAt(command);
  draft.edit(hipSwitch, wrap(command, `if(${STAND_IN})${line}  ${ported}${line}else()${line}  `, `${line}endif()`));
}
