import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { backUp } from "../files/backup.js";
import { DiskProject, includeFoldersFrom, readSource } from "../files/disk-project.js";
import { attempt, causeOf } from "../files/failures.js";
import { inspect, pathFrom, realPath } from "../files/paths.js";
import { markedRoot } from "../files/selection.js";
import { planSingleFile } from "../files/single-file.js";
import { UserError } from "../text/user-error.js";
import { kindOf, Translator } from "../translate/translator.js";
import type { PortOptions } from "./options.js";
import type { PortResult } from "./result.js";
import { translateBytes } from "./translate-file.js";

export const STDIN = "-";
const STDIN_NAME = "<stdin>";

/** Translates one file, or stdin, into bytes that stand alone: support headers are inlined. `output` names a file. */
export function portOneFile(input: string, options: PortOptions): PortResult & { content: Uint8Array } {
  const started = Date.now();
  const { output } = options;
  if (options.keepCuda)
    throw new UserError("--keep-cuda works on a project: give it the folder, or files with --in-place");
  const stats = input === STDIN ? undefined : attempt("read", input, () => statSync(input));
  const isFile = !!stats?.isFile();
  const shownPath = input === STDIN ? STDIN_NAME : input;
  const place = isFile ? join(realPath(dirname(input)), basename(input)) : join(realPath("."), STDIN_NAME);
  if (isFile && output !== undefined && realPath(output) === realPath(input)) {
    throw new UserError(`the output ${output} is the input; use --in-place for that`);
  }
  const root = markedRoot(dirname(place), true) ?? dirname(place);
  const path = pathFrom(root, place);
  const bytes = readInput(input, shownPath, isFile);
  const translator = new Translator(new DiskProject(root, options), {
    ...options,
    inlineSupport: true,
    includeFolders: includeFoldersFrom(root, options.includeFolders),
  });
  const task = { path, shownPath, kind: translator.kindOf(path) ?? (path.endsWith(".hip") ? "c++" : "cuda") };
  const { result } = attempt("translate", shownPath, () => translateBytes(translator, task, bytes, options.keepText));
  const content = result?.content ?? bytes;
  const plan = output === undefined ? undefined : planSingleFile(output, content, isFile ? stats?.mode : undefined);
  const remarks = result ? [] : [`${shownPath} is not text, and is passed on as it is`];
  if (
    output !== undefined &&
    !options.dryRun &&
    plan?.actions[0]?.verb === "update" &&
    inspect(realPath(output))?.isFile()
  ) {
    // `-o *.cu` names a source as the output. An earlier port is told from it by having nothing left to translate.
    const old = readInput(output, output, true);
    if (kindOf(output) && translateBytes(translator, task, old, false).result?.content) {
      const backup = attempt("back up", output, () => backUp(realPath(output), old));
      remarks.push(`${output} held CUDA, which is kept in ${basename(backup)}`);
    }
  }
  return {
    root,
    content,
    files: result ? [result] : [],
    skipped: [],
    destination: plan?.folder ?? root,
    generated: [],
    actions: plan?.actions ?? [],
    bookkeeping: [],
    refusals: [],
    failures: plan && !options.dryRun ? plan.write() : [],
    remarks,
    seconds: (Date.now() - started) / 1000,
  };
}

function readInput(input: string, shown: string, isFile: boolean): Buffer {
  try {
    return isFile ? readSource(input) : readFileSync(input === STDIN ? 0 : input);
  } catch (error) {
    throw new UserError(`cannot read ${shown}: ${causeOf(error)}`);
  }
}
