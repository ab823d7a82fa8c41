// Chooses each CUDA name's target. Types come first, because constants and functions are matched through them.
import type { NameKind } from "../../../src/mappings/types.js";
import { resolveAlias, resolveType } from "../read/model.js";
import { compareCalls, type Translate } from "./calls.js";
import { applyRules, type NamingRule, type Recipe } from "./recipe.js";
import { loosely, type Rocm } from "./rocm.js";
import type { Source } from "./sources.js";

export interface Naming {
  rules: NamingRule[];
  renames: Record<string, string | null>;
  /** Candidates match letter for letter, and prototypes are not compared. */
  exact: boolean;
  /** Whether a function is a counterpart although its calls need this. */
  accepts: "any call" | "adapted call" | "same call";
  listed?: Recipe["listed"];
}

const ORDER: NameKind[] = ["namespace", "type", "constant", "macro", "variable", "function"];
const isValue = (kind: NameKind): boolean => kind === "constant" || kind === "variable";
const compatible = (a: NameKind, b: NameKind): boolean =>
  a === b || a === "macro" || b === "macro" || (isValue(a) && isValue(b));

/** Each name without the words that all of them start with. */
function tails(names: string[]): string[] {
  const words = names.map((name) => name.split(/_|(?<=[a-z])(?=[A-Z])/));
  const shared = words[0]?.findIndex((word, at) => words.some((other) => other[at] !== word)) ?? 0;
  return words.map((each) => loosely(each.slice(shared).join("")));
}

export class Matcher {
  /** The targets of all the tables matched so far. */
  readonly targets = new Map<string, string>();
  readonly translate: Translate;

  constructor(
    private readonly rocm: Rocm,
    fallback?: Matcher,
  ) {
    this.translate = (name) => this.targets.get(name) ?? fallback?.translate(name);
  }

  match(sources: Source[], naming: Naming): void {
    for (const kind of ORDER) {
      const ofKind = sources.filter((source) => source.kind === kind);
      for (const source of ofKind) {
        const target = source.name in naming.renames ? naming.renames[source.name] : this.choose(source, naming);
        if (typeof target === "string") this.targets.set(source.name, target);
      }
      if (kind === "type" && !naming.exact) this.followTypedefs(ofKind, naming);
    }
  }

  private choose(source: Source, naming: Naming): string | undefined {
    const candidates = applyRules(naming.rules, source.name);
    if (naming.listed) return candidates.find((name) => naming.listed?.names.includes(name));
    if (naming.exact) return candidates.find((name) => this.rocm.having(name).length > 0);
    const found = candidates
      .flatMap((candidate) => this.rocm.spelledLike(candidate))
      .filter((name) => compatible(source.kind, this.rocm.kindOf(name)))
      .sort((a, b) => this.rocm.having(b).length - this.rocm.having(a).length);
    if (source.kind === "constant") return this.chooseEnumerator(source, found);
    if (source.kind !== "function") return found[0];
    // Without CUDA's prototype, only the HIP name can be trusted: it promises the same arguments.
    if (source.forms.length === 0 && naming.accepts !== "any call") return undefined;
    const fitting = found.find((name) => {
      const { fits, calls } = compareCalls(source, name, this.rocm, this.translate);
      if (naming.accepts === "any call") return fits;
      // A macro hides its parameters, so nothing shows that it takes the same ones.
      return fits && this.rocm.kindOf(name) === "function" && (naming.accepts === "adapted call" || calls.length === 0);
    });
    return fitting ?? (naming.accepts === "any call" ? found[0] : undefined);
  }

  /** Prefers the members of the enum that the source's own enum maps to. */
  private chooseEnumerator(source: Source, found: string[]): string | undefined {
    const form = source.forms.at(-1);
    const parent = form?.declaration.parent ?? "";
    const twin = this.targets.get(parent);
    if (!form || !twin) return found[0];
    const own = form.release.get(parent)?.enumerators ?? [];
    const tail = tails(own)[own.indexOf(form.declaration.name)];
    for (const { declarations } of this.rocm.releases) {
      const members = resolveType(declarations, twin)?.enumerators ?? [];
      const isMember = (name: string): boolean => members.includes(resolveAlias(declarations, name)?.name ?? "");
      const member = found.find(isMember) ?? members[tails(members).indexOf(tail ?? "")];
      if (member) return member;
    }
    return found[0];
  }

  /** Gives tags and versioned names, such as `CUstream_st` and `CUDA_MEMCPY2D_v2`, the target of their typedef. */
  private followTypedefs(types: Source[], { renames }: Naming): void {
    const open = new Set(types.map(({ name }) => name).filter((name) => !this.targets.has(name) && !(name in renames)));
    const link = (from: string, to: string | undefined): boolean => {
      if (to === undefined || this.rocm.having(to).length === 0 || !open.delete(from)) return false;
      this.targets.set(from, to);
      return true;
    };
    const step = ({ name, forms }: Source): boolean =>
      forms.some(({ declaration: { underlying, name: aliased } }) => {
        const target = this.targets.get(name);
        if (link(aliased, target) || link(name, this.targets.get(aliased))) return true;
        if (underlying?.consts.length === 1) {
          return link(underlying.base, target) || link(name, this.targets.get(underlying.base));
        }
        const pointee = target ? resolveAlias(this.rocm.homeOf(target), target)?.underlying : undefined;
        return pointee?.consts.length === 2 && pointee.base !== "void" && link(underlying?.base ?? "", pointee.base);
      });
    // Downwards first, so that a typedef between two names gets a typedef, which C can use without a keyword.
    const descend = ({ name, forms }: Source): boolean =>
      forms.some(({ declaration: { underlying } }) => {
        return underlying?.consts.length === 1 && link(underlying.base, this.targets.get(name));
      });
    while (types.filter(descend).length > 0);
    while (types.filter(step).length > 0);
  }
}
