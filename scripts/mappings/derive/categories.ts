// hipify-clang's statistics count runtime and driver functions by the module of NVIDIA's manual that describes them.
import { readFileSync } from "node:fs";
import { matching, readRecipeFile } from "./recipe.js";
import type { Source } from "./sources.js";

const categoryByModule = readRecipeFile<Record<string, string>>("categories");
const moduleStarts = new Map<string, [line: number, module: string][]>();

function moduleAt(file: string, line: number): string {
  const starts =
    moduleStarts.get(file) ??
    readFileSync(file, "latin1")
      .split("\n")
      .flatMap((text, at): [number, string][] => {
        const module = text.match(/\\(?:defgroup|addtogroup) CUDA(?:RT)?_+(\w+)/)?.[1];
        return module ? [[at, module.replace("_DEPRECATED", "")]] : [];
      });
  moduleStarts.set(file, starts);
  return starts.findLast(([start]) => start < line)?.[1] ?? "";
}

export function documentedCategory({ kind, forms }: Source): string | undefined {
  const declaration = forms[0]?.declaration;
  if (kind !== "function" || !declaration) return undefined;
  return matching(categoryByModule, moduleAt(declaration.file, declaration.line))[0];
}
