// Which variables of a script hold a path in the CUDA toolkit on every branch.
import { belowToolkit, joinBelow, rocmPathOf, TOOLKIT_VARIABLE } from "../toolkit-layout.js";
import type { Family } from "./family.js";
import { SEARCH_PATH } from "./flow.js";
import type { Assignment, Script } from "./script.js";
import type { Variables } from "./variables.js";

const LEADING_VARIABLE = /^\$+(?:\{(\w+)(?:%\/|:?[-?=][^}]*)?\}|\((\w+)\)|(\w+))/;
const RELATIVE = /^[\w.][\w./-]*$/;
const WORKING_FOLDER = /^(?:\$[({]?(?:CURDIR|PWD|pwd|shell pwd)\b|`pwd`)|MAKEFILE_LIST|BASH_SOURCE|\$0\b/;
const STEP_UP = /\bdirname\b|\$[({]dir |\/\.\.|\)\.\./g;
/** Chains of variables are followed no further, which also ends circles. */
const LONGEST_CHAIN = 12;

export class ToolkitVariables {
  private readonly known = new Map<string, string | undefined>();
  private readonly ownFolders = new Map<string, boolean>();
  /** Those that the family writes in front of `/bin/nvcc`. */
  private readonly holdingNvcc: Set<string>;

  constructor(
    { scripts }: Family,
    private readonly variables: Variables,
  ) {
    this.holdingNvcc = new Set(scripts.flatMap(({ text }) => text.match(/\w+(?=[)}]?"?\/bin\/nvcc\b)/g) ?? []));
  }

  /** What follows the toolkit's folder in a path that is absolute or starts with a variable. */
  below(path: string, depth = 0): string | undefined {
    const [reference, ...names] = LEADING_VARIABLE.exec(path) ?? [];
    if (!reference) return belowToolkit(path);
    const rest = path.slice(reference.length);
    const fallback = /^\$\{\w+:?[-=](.*)\}$/.exec(reference)?.[1];
    const start =
      this.heldBy(names.find(Boolean) ?? "", depth) ?? (fallback ? this.below(fallback, depth + 1) : undefined);
    return start !== undefined && /^(?:\/|$|\.\.)/.test(rest) ? joinBelow(start, `/${rest}`) : undefined;
  }

  heldBy(name: string, depth = 0): string | undefined {
    if (depth > LONGEST_CHAIN) return undefined;
    if (!this.known.has(name)) {
      this.known.set(name, TOOLKIT_VARIABLE.test(name) ? "" : undefined);
      this.known.set(name, this.evaluate(name, depth));
    }
    return this.known.get(name);
  }

  /** Whether a path is relative, or starts at a folder of the project's. */
  isOwn(path: string, depth = 0): boolean {
    if (RELATIVE.test(path) || WORKING_FOLDER.test(path)) return true;
    const name = LEADING_VARIABLE.exec(path)?.slice(1).find(Boolean);
    if (!name || depth > LONGEST_CHAIN) return false;
    if (!this.ownFolders.has(name)) {
      this.ownFolders.set(name, false);
      const isOwn = (value: string): boolean => this.isOwn(value.replace(/^\$\{\w+:-(.*)\}$/, "$1"), depth + 1);
      this.ownFolders.set(name, this.valuesOf(name).some(isOwn));
    }
    return this.ownFolders.get(name) === true;
  }

  private evaluate(name: string, depth: number): string | undefined {
    if (SEARCH_PATH.test(name)) return undefined;
    const values = this.valuesOf(name).filter(Boolean);
    const paths = values.map((value) => this.belowValue(value, depth + 1));
    const meaningOf = (path: string | undefined): string | undefined =>
      path === undefined ? undefined : JSON.stringify(rocmPathOf(path) ?? path);
    // A variable for the compiler is no path of the user's: its value changes, where that is safe.
    if (paths[0] !== undefined && paths.every((path) => meaningOf(path) === meaningOf(paths[0])))
      return paths[0] === "bin/nvcc" ? undefined : paths[0];
    const isNamedSo = /cuda/i.test(name) && this.holdingNvcc.has(name);
    // Projects also keep their own files in a CUDA_DIR.
    const isConventional =
      TOOLKIT_VARIABLE.test(name) && (!name.endsWith("DIR") || values.every((value) => /cuda[^/]*\/?$/i.test(value)));
    return (isNamedSo || isConventional) && !this.isOwn(`$${name}`) ? "" : undefined;
  }

  private belowValue(value: string, depth: number): string | undefined {
    if (!/[\s:;,]/.test(value.replace(/\$\{\w+:/, ""))) return this.below(value, depth);
    // The folder is often found from nvcc's own place.
    if (!/(?:which|-v) +(?:nvcc|\$[({]?NVCC)|(?:dir|dirname) +\$[({]?NVCC\b/.test(value) || !/^[$`]/.test(value))
      return undefined;
    const tail = /[)`]((?:\/\w+)*)\/?$/.exec(value.replace(/\/?\.\.(?=\/|$)/g, ""))?.[1];
    const steps = /bin\/nvcc|\/bin\b/.test(value.replace(/\/bin$/, "")) ? 2 : (value.match(STEP_UP)?.length ?? 0);
    return tail === undefined || steps < 1 || steps > 2 ? undefined : joinBelow(steps === 1 ? "bin" : "", tail);
  }

  private valuesOf(name: string): string[] {
    const written = ([{ value, operator }, { text }]: [Assignment, Script]): string =>
      // What is appended makes a list.
      (operator.text === "+=" ? "+ " : "") + text.slice(value.start, value.end).trim().replace(/["']/g, "");
    return this.variables.of(name).map(written);
  }
}
