import { DiskProject } from "../files/disk-project.js";
import { pathFilter, type Selection } from "../files/selection.js";
import { isSupportFile } from "../translate/support-files.js";
import { kindOf, Translator } from "../translate/translator.js";
import type { PortOptions } from "./options.js";
import { type FileOutcome, type FileTask, translateFile } from "./translate-file.js";

/** In the order of the paths. */
export async function translateSelection(selection: Selection, options: PortOptions): Promise<FileOutcome[]> {
  const { root, entries, show } = selection;
  const isWanted = pathFilter(root, options.include, options.exclude);
  const candidates = new Set(
    entries.filter(({ kind, path }) => kind === "file" && isWanted(path)).map(({ path }) => path),
  );
  const paths = selection.isWholeTree ? entries.map(({ path }) => path) : undefined;
  const translator = new Translator(new DiskProject(root, paths), options);
  const outcomes: FileOutcome[] = [];
  let tasks = [...candidates].flatMap((path): FileTask[] => {
    const kind = kindOf(path);
    return kind ? [{ path, shownPath: show(path), kind }] : [];
  });
  while (tasks.length > 0) {
    const total = outcomes.length + tasks.length;
    for (const task of tasks) {
      candidates.delete(task.path);
      outcomes.push(translateFile(translator, root, task, options.keepText));
      options.onProgress?.(outcomes.length, total);
    }
    // Whatever a source includes is source, whatever its name.
    const included = new Set(outcomes.flatMap(({ includes }) => includes));
    const more = [...included].filter((path) => candidates.has(path) && !isSupportFile(path) && !path.endsWith(".hip"));
    tasks = more.map((path) => ({ path, shownPath: show(path), kind: "header" }));
  }
  return outcomes.sort((a, b) => (a.task.path < b.task.path ? -1 : 1));
}
