// What is done in the end with the text at any place of a script, over all files of its family.
import { Reach, Use } from "../reach.js";
import { type Destination, Destinations } from "./destinations.js";
import type { Family } from "./family.js";
import type { Invocation } from "./invocations.js";
import type { Script } from "./script.js";
import { afterBracket } from "./words.js";

export const SEARCH_PATH =
  /^(?:PATH|(?:DY)?LD_(?:LIBRARY|RUN)_PATH|LIBRARY_PATH|CPATH|C(?:PLUS)?_INCLUDE_PATH|CMAKE_PREFIX_PATH)$/;
/** Make's built-in rules, configure and CMake all give these to compilers. */
const FOR_COMPILERS = /^(?:CC|CXX|CUDACXX|(?:C|CXX|CPP|LD|F|CUDA)FLAGS|LDLIBS|LOADLIBES)$/;
const REFERENCE = {
  make: /\$+[({](?:(?:call|value) +)?([\w.-]*)(\$)?|\$\$(\w+)|\$(\w)|(?<=\bifn?def\s+)(\w+)/g,
  shell: /\$\{?#?(\w+)|\$\{(!)/g,
};

export class Flow {
  private readonly destinations = new Map<Script, Destinations>();
  private readonly reach = new Reach();

  constructor({ scripts, isCut }: Family, invocations: Invocation[]) {
    const names = new Set(scripts.flatMap((one) => [...one.assignments, ...one.handedOn].map(({ name }) => name)));
    const isExported = (name: string): boolean =>
      isCut || scripts.some(({ exported }) => exported.has(name) || exported.has("*"));
    for (const name of names) {
      if (SEARCH_PATH.test(name)) this.reach.add(name, Use.search);
      else if (isExported(name)) this.reach.add(name, Use.otherProgram);
      if (FOR_COMPILERS.test(name)) this.reach.add(name, Use.compiler);
    }
    for (const script of scripts) {
      const own = invocations.filter((one) => one.script === script);
      this.destinations.set(script, new Destinations(script, own));
      this.readReferences(script, names);
    }
  }

  destinationAt(script: Script, offset: number): Destination {
    return this.destinations.get(script)?.at(offset) ?? { uses: Use.unknown };
  }

  /** As bits of `Use`. */
  usesAt(script: Script, offset: number): number {
    const { uses, variable } = this.destinationAt(script, offset);
    return (SEARCH_PATH.test(variable ?? "") ? 0 : uses) | this.reach.of(variable);
  }

  usesOf(variable: string): number {
    return this.reach.of(variable);
  }

  private readReferences(script: Script, names: Set<string>): void {
    for (const { start, end } of script.code) {
      for (const match of script.text.slice(start, end).matchAll(REFERENCE[script.dialect])) {
        const at = start + match.index;
        const { uses, variable } = this.destinationAt(script, at);
        const pattern = match[2] ? computedName(script, at, end) : undefined;
        const meant = pattern ? [...names].filter((name) => pattern.test(name)) : match.slice(1).filter(Boolean);
        for (const name of meant) this.reach.add(name, SEARCH_PATH.test(variable ?? "") ? 0 : uses, variable);
      }
    }
  }
}

/** The names that `$(LIBS_$(SYSTEM))` or `${!name}` may stand for. */
function computedName({ text, dialect }: Script, at: number, end: number): RegExp {
  if (dialect === "shell") return /^/;
  const open = at + text.slice(at, end).search(/[({]/);
  const name = text.slice(open + 1, afterBracket(text, open, end) - 1).replace(/^(?:call|value) +|[,:][^)}]*$/g, "");
  return new RegExp(`^${/^\w*/.exec(name)?.[0]}.*${/[)}](\w*)$/.exec(name)?.[1] ?? ""}$`);
}
