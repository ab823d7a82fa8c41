// What a name means at a place, and what is known of an expression.
import { picked } from "../../text/lists.js";
import type { Guard } from "../syntax/conditions.js";
import { eitherOf, excludes } from "../syntax/conditions.js";
import type { Expression } from "../syntax/expression.js";
import type { TypeSpec } from "../syntax/forms.js";
import type { FortranStatement } from "../syntax/statement.js";
import type { FortranName } from "./scope.js";
import { type FortranScope, isDynamic, isIn } from "./scope.js";
import type { FortranSources } from "./sources.js";

/** A statement in its scope. */
export interface FortranPlace {
  scope: FortranScope;
  statement: FortranStatement;
}

/** What is known of a variable, or of a part of one. */
export interface Designated {
  /** The variable or component that it ends in. */
  name: FortranName;
  type?: TypeSpec;
  /** The scope in which the type's words are to be read. */
  home: FortranScope;
  rank: number;
  /** Whether it is all of `name`, with no subscripts. */
  isWhole: boolean;
  /** The variable or component whose attribute says where it is. */
  holder?: FortranName;
}

const IMPLICIT: Record<string, TypeSpec> = {
  integer: { base: "integer", text: "integer" },
  real: { base: "real", text: "real" },
};

export class Lookup {
  private readonly exported = new Map<FortranScope, Map<string, FortranName[]>>();
  private readonly privates = new Map<FortranScope, (word: string) => boolean>();

  constructor(private readonly sources: FortranSources) {}

  find(word: string, { scope, statement }: FortranPlace, kind?: FortranName["kind"]): FortranName | undefined {
    const all = this.findAll(word, scope, statement.guard);
    // Where the branches of an `#if` differ, the port has to follow the one that uses the GPU.
    return kind ? all.find((name) => name.kind === kind) : (all.find(({ memories }) => memories.length > 0) ?? all[0]);
  }

  /** For a name that no module of the project's declares: what it is called where it comes from. */
  outsideName(word: string, from: FortranScope, seen = new Set<FortranScope>()): string {
    for (let scope: FortranScope | undefined = from; scope && !seen.has(scope); scope = scope.parent) {
      seen.add(scope);
      for (const { module, names } of scope.uses) {
        const theirs = names.get(word) ?? word;
        const [own] = this.sources.modulesNamed(module, scope.path);
        const found = own ? this.outsideName(theirs, own, seen) : theirs;
        if (found !== word) return found;
      }
    }
    return word;
  }

  /** One for each branch of an `#if`, and for each module of the same name. A type and its constructor both. */
  findAll(word: string, from: FortranScope, guard: Guard = []): FortranName[] {
    for (let scope: FortranScope | undefined = from; scope; scope = scope.parent) {
      const found = this.visibleIn(scope, word, guard).filter((name) => !excludes(name.guard, guard));
      // A component is no name in its type's own declarations, and the file's procedures are external ones.
      if (found.length > 0 && scope.kind !== "type") return found;
    }
    return [];
  }

  /** Whether a scope has the names of one of the toolkit's modules. */
  usesModule(from: FortranScope, test: RegExp, seen = new Set<FortranScope>()): boolean {
    for (let scope: FortranScope | undefined = from; scope && !seen.has(scope); scope = scope.parent) {
      seen.add(scope);
      for (const { module } of scope.uses) {
        const own = this.sources.modulesNamed(module, scope.path);
        if (own.length > 0 ? own.some((one) => this.usesModule(one, test, seen)) : test.test(module)) return true;
      }
    }
    return false;
  }

  /** The declared type, or the one that the first letter implies. */
  typeOf(name: Pick<FortranName, "type" | "word" | "scope">): TypeSpec | undefined {
    for (let scope: FortranScope | undefined = name.scope; scope && !name.type; scope = scope.parent) {
      const type = scope.implicit.get(name.word.charAt(0));
      if (type || scope.isImplicitNone) return type;
    }
    return name.type ?? IMPLICIT[/^[i-n]/.test(name.word) ? "integer" : "real"];
  }

  /** The scope that holds a derived type's components. */
  componentsOf({ type, home }: Pick<Designated, "type" | "home">): FortranScope | undefined {
    return type?.name ? this.findAll(type.name, home).find(({ kind }) => kind === "type")?.body : undefined;
  }

  /** Undefined for a call, and for anything else that is no variable or constant of the project's. */
  designated(expression: Expression, place: FortranPlace): Designated | undefined {
    if (expression.kind === "name") {
      const name = this.find(expression.word, place);
      return name && /^(?:variable|parameter)$/.test(name.kind) ? this.whole(name) : undefined;
    }
    if (expression.kind !== "apply" && expression.kind !== "member") return undefined;
    const owner = this.designated(expression.target, place);
    if (!owner) return undefined;
    if (expression.kind === "member") {
      const component = this.componentNamed(expression.word, owner, place.statement.guard);
      const own = component && this.whole(component);
      return (
        own && {
          ...own,
          rank: own.rank || owner.rank,
          holder: own.holder ?? (isDynamic(own.name) ? undefined : owner.holder),
        }
      );
    }
    if (!owner.isWhole || (owner.rank === 0 && owner.type?.base !== "character")) return undefined;
    const ranges = expression.args.filter(
      (one) => one.kind === "range" || this.designated(one, place)?.rank || one.kind === "array",
    );
    const outer = expression.target.kind === "member" ? this.designated(expression.target.target, place)?.rank : 0;
    return { ...owner, rank: owner.rank === 0 ? 0 : ranges.length || (outer ?? 0), isWhole: false };
  }

  whole(name: FortranName): Designated {
    const { selector, scope, statement } = name;
    const selected =
      selector && scope.parent && statement && this.designated(selector, { scope: scope.parent, statement });
    // An associate name holds only where its statement is compiled.
    if (selected) {
      const { holder } = selected;
      const memories =
        holder?.memories.map(({ memory, guard }) => ({ memory, guard: [...guard, ...name.guard] })) ?? [];
      return { ...selected, name, isWhole: true, holder: holder && { ...name, memories } };
    }
    const type = selector ? undefined : this.typeOf(name);
    return {
      name,
      type,
      home: scope,
      rank: name.dimensions?.length ?? 0,
      isWhole: true,
      holder: name.memories.length > 0 ? name : undefined,
    };
  }

  /** The procedures that a call of this name may reach. */
  proceduresOf(word: string, { scope, statement }: FortranPlace): FortranScope[] {
    return this.findAll(word, scope, statement.guard).flatMap(({ body, specifics, kind, scope: home }) =>
      kind === "type"
        ? []
        : body
          ? [body]
          : picked(specifics ?? [], (one) => this.findAll(one, home).find((name) => name.kind === "procedure")?.body),
    );
  }

  private componentNamed(
    word: string,
    owner: Pick<Designated, "type" | "home">,
    guard: Guard,
    depth = 0,
  ): FortranName | undefined {
    const body = this.componentsOf(owner);
    const parent = /extends\s*\(\s*(\w+)/i.exec(body?.opening?.text ?? "")?.[1]?.toLowerCase();
    const own = body?.own(word, guard);
    if (own || !parent || !body?.parent || depth > 20) return own;
    return this.componentNamed(
      word,
      { type: { base: "type", name: parent, text: "" }, home: body.parent },
      guard,
      depth + 1,
    );
  }

  private visibleIn(scope: FortranScope, word: string, guard: Guard): FortranName[] {
    const own = scope.names.get(word) ?? [];
    // A generic name gathers procedures from everywhere.
    if (own.length > 0 && !own.some(({ kind }) => kind === "generic")) return own;
    const found = [...own];
    for (const { module, isOnly, names, guard: needed } of scope.uses) {
      const theirs = names.get(word) ?? (isOnly || [...names.values()].includes(word) ? undefined : word);
      if (theirs === undefined || excludes(needed, guard)) continue;
      for (const one of this.sources.modulesNamed(module, scope.path)) found.push(...this.exportedBy(one, theirs));
    }
    return found.length > 1 ? [...new Set(found)] : found;
  }

  private exportedBy(module: FortranScope, word: string): FortranName[] {
    const byWord = this.exported.get(module) ?? new Map<string, FortranName[]>();
    this.exported.set(module, byWord);
    if (!byWord.has(word)) {
      // This also ends a circle of modules.
      byWord.set(word, []);
      byWord.set(word, this.isPrivate(module, word) ? [] : this.visibleIn(module, word, []));
    }
    return byWord.get(word) as FortranName[];
  }

  private isPrivate(module: FortranScope, word: string): boolean {
    let test = this.privates.get(module);
    if (!test) {
      const lists = module.statements.filter(
        ({ kind, text }) => kind === "code" && /^(?:public|private)\b/i.test(text),
      );
      const listed = (access: string): Set<string> =>
        new Set(
          lists
            .filter((one) => one.word(0) === access)
            .flatMap((one) =>
              one
                .items(one.find("::") + 1 || 1)
                .map(({ first, last }) => one.source(first, last).replace(/\s/g, "").toLowerCase()),
            ),
        );
      const [shown, hidden] = [listed("public"), listed("private")];
      const hidesAll = lists.some(({ text }) => /^private$/i.test(text));
      const says = (one: string, access: string): boolean =>
        !!module.names
          .get(one)
          ?.some(
            ({ attributes, kind, statement }) =>
              attributes.has(access) || (kind === "type" && statement?.find(access) !== -1),
          );
      test = (one) => hidden.has(one) || says(one, "private") || (hidesAll && !shown.has(one) && !says(one, "public"));
      this.privates.set(module, test);
    }
    return test(word);
  }
}

/** Whether the host cannot read it. */
export function isOnDevice(designated: Designated | undefined): boolean {
  return !!designated?.holder && isIn(designated.holder, "device", "constant", "texture");
}

/** The tests under which a variable is in one of the GPU's memories. */
export function memoryGuard({ memories }: FortranName): Guard {
  return eitherOf(memories.map(({ guard }) => guard));
}
