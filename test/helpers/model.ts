import { Project } from "../../src/facts/project.js";
import { Names } from "../../src/mappings/tables.js";
import { AnalysedFile } from "../../src/model/analysed-file.js";

/** kernel.cu among other files, as a rule sees it. */
export function analysed(code: string, others: Record<string, string> = {}) {
  const texts = new Map(Object.entries({ ...others, "kernel.cu": code }));
  const files = {
    has: (path) => texts.has(path),
    hasFolder: () => false,
    isExcluded: () => false,
    read: (path) => texts.get(path),
    list: () => [...texts.keys()],
  };
  const project = new Project(files, Names.under(["warp-32"]));
  return new AnalysedFile(project.take("kernel.cu", code, "cuda"), project);
}
