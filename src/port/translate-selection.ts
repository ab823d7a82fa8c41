import { DiskProject, includeFoldersFrom } from "../files/disk-project.js";
import { pathFilter } from "../files/path-filter.js";
import { pathFrom, realPath } from "../files/paths.js";
import type { Selection } from "../files/selection.js";
import { isSupportFile } from "../mappings/support-folder.js";
import { languageOf } from "../parse/source.js";
import { kindOf, Translator } from "../translate/translator.js";
import type { PortOptions } from "./options.js";
import { type FileOutcome, type FileTask, translateFile } from "./translate-file.js";

/** In the order of the paths. */
export async function translateSelection(selection: Selection, options: PortOptions): Promise<FileOutcome[]> {
  const { root, entries, show } = selection;
  const isWanted = pathFilter(root, options);
  const candidates = new Set(
    entries.filter(({ kind, path }) => kind === "file" && isWanted(path)).map(({ path }) => path),
  );
  const paths = selection.isWholeTree ? entries.map(({ path }) => path) : undefined;
  const translator = new Translator(new DiskProject(root, paths), {
    ...options,
    includeFolders: includeFoldersFrom(root, options.includeFolders),
  });
  const units = options.units && new Set(options.units.map((unit) => pathFrom(root, realPath(unit))));
  const outcomes: FileOutcome[] = [];
  let tasks = [...candidates].flatMap((path): FileTask[] => {
    const kind = kindOf(path);
    const isListed = !units || units.has(path) || !languageOf(path);
    return kind && isListed ? [{ path, shownPath: show(path), kind }] : [];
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
    tasks = more.map((path) => ({ path, shownPath: show(path), kind: languageOf(path) ?? "header" }));
  }
  return outcomes.sort((a, b) => (a.task.path < b.task.path ? -1 : 1));
}
