import type { Mark } from "../facts/trail.js";
import type { DiskProject } from "../files/disk-project.js";
import { causeOf } from "../files/failures.js";
import type { FileLayer } from "../keep/file-layer.js";
import { decode, encode } from "../text/encoding.js";
import { isStackOverflow } from "../text/user-error.js";
import type { GeneratedFile } from "../translate/support-files.js";
import type { FileKind, Translator } from "../translate/translator.js";
import type { FileResult } from "./result.js";

export interface FileTask {
  path: string;
  shownPath: string;
  kind: FileKind;
}

export interface FileOutcome {
  task: FileTask;
  result?: FileResult;
  failure?: string;
  isBinary?: boolean;
  layer?: FileLayer;
  companions?: GeneratedFile[];
  /** The project files that it includes. */
  includes: string[];
  /** What it rests on besides its own file. Absent after a failure. */
  marks?: Mark[];
}

export function translateBytes(translator: Translator, task: FileTask, bytes: Buffer, keepText: boolean): FileOutcome {
  const started = process.uptime();
  const decoded = decode(bytes);
  if (!decoded) return { task, includes: [], isBinary: true };
  const { path, shownPath, kind } = task;
  const { text, includes, findings, statistics, support, layer, companions, map } = translator.translate(
    path,
    decoded.text,
    kind,
  );
  const content = text === decoded.text ? undefined : encode(decoded, text);
  const matters = content || findings.length > 0 || statistics.uses.length > 0 || kind.startsWith("cuda");
  const texts = keepText && matters ? { before: decoded.text, after: text } : undefined;
  statistics.totalBytes = bytes.length;
  const seconds = process.uptime() - started;
  return {
    task,
    includes,
    layer,
    companions,
    result: { path, shownPath, kind, findings, statistics, support, map, content, texts, seconds },
  };
}

/** Never throws: one bad file does not stop the others. */
export function translateFile(
  translator: Translator,
  project: DiskProject,
  task: FileTask,
  keepText: boolean,
): FileOutcome {
  let verb = "read";
  try {
    const bytes = project.bytesOf(task.path);
    verb = "translate";
    const { value, marks } = translator.trail.follow(() => translateBytes(translator, task, bytes, keepText));
    return { ...value, marks: [...marks] };
  } catch (error) {
    const cause = isStackOverflow(error) ? "it is nested too deeply" : causeOf(error);
    return { task, includes: [], failure: `cannot ${verb} ${task.shownPath}: ${cause}` };
  }
}
