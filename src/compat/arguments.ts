// Turns a command line that was written for hipify-perl or hipify-clang into hipify-ts's own.
import { readFileSync } from "node:fs";
import { includeFoldersIn, wordsOf } from "../config/compile-commands.js";
import { attempt } from "../files/failures.js";
import { inspect } from "../files/paths.js";
import { UserError } from "../text/user-error.js";
import { PEER_FLAGS, type Peer, type PeerRequest } from "./peer-flags.js";

export interface OwnFlags {
  /** Without dashes. */
  takingValue: Set<string>;
  all: Set<string>;
}

/** The peers' scripts for whole folders, and the flag that each adds. */
const FOLDER_SCRIPT = /^hip(convertinplace|examine)(-perl)?(?:\.sh)?$/;

export function fromPeerArguments(
  program: string,
  given: string[],
  own: OwnFlags,
): { argv: string[]; request: PeerRequest } {
  const request: PeerRequest = { allowedNames: [], excludedFiles: [], excludedFolders: [], defines: [], remarks: [] };
  const script = FOLDER_SCRIPT.exec(program);
  const added = script ? (script[1] === "examine" ? ["-examine"] : ["-inplace", "-print-stats"]) : [];
  const words = [
    ...added,
    ...given.flatMap(expandResponseFile).filter((word) => !script || !word.startsWith("-filter=")),
  ];
  request.peer =
    peerIn(words) ??
    (script ? (script[2] ? "perl" : "clang") : (/^hipify-(perl|clang)/.exec(program)?.[1] as Peer | undefined));
  const argv: string[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as string;
    if (word === "--") {
      argv.push(...afterDashes(words.slice(index + 1), request));
      break;
    }
    const [, written = "", attached] =
      /^-([ID])=?(.+)$/s.exec(word) ?? /^--?([A-Za-z][\w-]*)(?:=(.*))?$/s.exec(word) ?? [];
    const name = PEER_FLAGS.has(written) || own.all.has(written) ? written : perlsFlag(written, word, request);
    const flag = PEER_FLAGS.get(name ?? "");
    if (!flag) {
      if (written && !name && request.peer === "perl") request.remarks.push(`unknown option ${word}`);
      else argv.push(own.all.has(written) && written.length > 1 ? word.replace(/^-+/, "--") : word);
      if (own.takingValue.has(written) && attached === undefined && index + 1 < words.length)
        argv.push(words[++index] as string);
      continue;
    }
    if (flag.refusal) throw new UserError(`${word} is not supported: it ${flag.refusal}`);
    const value = flag.takesValue ? (attached ?? words[++index]) : "";
    if (value === undefined) throw new UserError(`${word} needs a value`);
    if (!flag.takesValue && /^(?:false|0)$/i.test(attached ?? "")) continue;
    flag.apply?.(request, value);
    if (flag.becomes) argv.push(...flag.becomes, ...(flag.takesValue ? [value] : []));
  }
  return { argv, request };
}

function peerIn(words: string[]): Peer | undefined {
  return /(?:^|\0)--?compat[=\0](perl|clang)(?:\0|$)/.exec(words.join("\0"))?.[1] as Peer | undefined;
}

function expandResponseFile(word: string): string[] {
  if (!word.startsWith("@") || inspect(word)) return [word];
  return wordsOf(attempt("read", word.slice(1), () => readFileSync(word.slice(1), "utf8")));
}

/** A start such as `-in` counts with two dashes only under `--compat perl`, where it cannot be a slip of ours. */
function perlsFlag(written: string, word: string, { peer }: PeerRequest): string | undefined {
  if (written === "" || peer === "clang" || (word.startsWith("--") && peer !== "perl")) return undefined;
  const names = [...PEER_FLAGS]
    .filter(([name, { isPerls }]) => isPerls && name.startsWith(written.toLowerCase()))
    .map(([name]) => name);
  return names.find((name) => name === written.toLowerCase()) ?? (names.length === 1 ? names[0] : undefined);
}

/** For hipify-perl these are files, and for hipify-clang the compiler's arguments. */
function afterDashes(words: string[], request: PeerRequest): string[] {
  const [first = ""] = words;
  const areFiles = request.peer === "perl" || (request.peer !== "clang" && (!first.startsWith("-") || inspect(first)));
  if (areFiles) return ["--", ...words];
  for (const [index, word] of words.entries())
    if (word.startsWith("-D")) request.defines.push(word.slice(2) || (words[index + 1] ?? ""));
  return includeFoldersIn(words).flatMap((folder) => ["--include-dir", folder]);
}
