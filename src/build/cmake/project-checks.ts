// What matters in any CMake file of a CUDA project, whether or not the file itself mentions CUDA.
import { picked } from "../../text/lists.js";
import type { SourceNeeds } from "../context.js";
import { cxxFileIn, reportHostUnits } from "../host-units.js";
import { downloadedLibrary } from "../rules.js";
import type { CmakePort } from "./cmake-port.js";
import { type Command, textSpan } from "./parse.js";
import { cmakeMinimum } from "./rules.js";

const OLDEST_VERSION = "3.5";
const TOO_OLD = /^(?:[12]\.\d+|3\.[0-4])(?:\.\d+)*$/;
const LAST_REMOVED_POLICY = 65;
const LISTS_SOURCES = /^(?:(?:cuda_)?add_(?:executable|library)|target_sources|set|list|file)$/;
const SOUNDS_LIKE_CUDA = /cuda|gpu|nvidia|\bnv[a-z]|\bcu(?!rl|te\b|stom)[a-z]+|thrust|nccl|cccl|rapids/i;

export function raiseMinimum(port: CmakePort, usesCuda: () => boolean): void {
  for (const { args } of port.named("cmake_minimum_required", "cmake_policy")) {
    const [keyword, value, behaviour] = args;
    if (!value) continue;
    if (keyword?.text === "VERSION" && TOO_OLD.test(value.text.replace(/^.*\.\.\./, "")) && usesCuda()) {
      port.replace(cmakeMinimum, textSpan(value), OLDEST_VERSION);
      port.draft.report(
        cmakeMinimum,
        value,
        `version ${value.text} is raised to ${OLDEST_VERSION}, the oldest that CMake 4 takes`,
      );
    } else if (
      behaviour?.text === "OLD" &&
      Number(value.text.slice("CMP".length)) <= LAST_REMOVED_POLICY &&
      usesCuda()
    ) {
      const advice = "Build with CMake 3.21 to 3.31, or remove the line and follow the policy's new behaviour.";
      port.draft.report(cmakeMinimum, value, `CMake 4 refuses the old behaviour of ${value.text}`, { advice });
    }
  }
}

export function checkHostUnits(port: CmakePort, sources: () => SourceNeeds): void {
  const setsLanguage = ({ args }: Command): boolean =>
    args.some(({ text }) => text === "LANGUAGE" || text === "CUDA_SOURCE_PROPERTY_FORMAT");
  const marked = port.commands.filter(setsLanguage).flatMap(({ args }) => args.map(({ text }) => text));
  // A variable there may hold any of the files.
  if (marked.some((text) => text.endsWith("}"))) return;
  const toHipcc = picked(marked, cxxFileIn);
  for (const { args } of port.commands.filter(({ name }) => LISTS_SOURCES.test(name))) {
    for (const argument of args) {
      const name = cxxFileIn(argument.text);
      if (name) reportHostUnits(port.draft, argument, [name], toHipcc, sources());
    }
  }
}

export function reportDownloads(port: CmakePort, usesCuda: () => boolean): void {
  for (const command of port.named("fetchcontent_declare", "externalproject_add", "cpmaddpackage", "cpmfindpackage")) {
    const { name, args, nameSpan } = command;
    const short = /^gh:([^@#]+)/.exec(args[0]?.text ?? "")?.[1];
    const onGithub = short ?? keywordValue(command, "GITHUB_REPOSITORY");
    const repository = onGithub ? `https://github.com/${onGithub}` : keywordValue(command, "GIT_REPOSITORY");
    const address = repository ?? keywordValue(command, "URL");
    if (!address || !usesCuda()) continue;
    const library = short?.replace(/^.*\//, "") ?? keywordValue(command, "NAME") ?? args[0]?.text ?? "";
    const tag = keywordValue(command, "GIT_TAG");
    const fetch = repository
      ? `Run \`git clone ${repository} ${library}${tag ? ` && git -C ${library} checkout ${tag}` : ""}\``
      : `Unpack ${address} into ${library}/`;
    const setting = name.startsWith("cpm")
      ? `CPM_${library}_SOURCE`
      : `FETCHCONTENT_SOURCE_DIR_${library.toUpperCase()}`;
    const use = name.startsWith("external")
      ? "give that folder as SOURCE_DIR in place of the download"
      : `configure with -D${setting}=$PWD/${library}`;
    port.draft.report(downloadedLibrary, nameSpan, `${library} is downloaded by the build, so it was not ported`, {
      severity: args.some(({ text }) => SOUNDS_LIKE_CUDA.test(text)) ? "warning" : "note",
      advice: `${fetch}, port it with \`hipify-ts ${library} --in-place\`, and ${use}.`,
    });
  }
}

function keywordValue({ args }: Command, keyword: string): string | undefined {
  const index = args.findIndex(({ text }) => text === keyword);
  return index < 0 ? undefined : args[index + 1]?.text;
}
