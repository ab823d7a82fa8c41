// The scopes of a file, and the names that each declares.
import { addTo, joined } from "../../text/lists.js";
import type { Guard } from "../syntax/conditions.js";
import { excludes } from "../syntax/conditions.js";
import type { Expression } from "../syntax/expression.js";
import type { Heading, TypeSpec } from "../syntax/forms.js";
import type { FortranStatement } from "../syntax/statement.js";

/** Where CUDA Fortran keeps a variable. */
export const MEMORIES = ["device", "managed", "pinned", "constant", "shared", "texture"] as const;
export type Memory = (typeof MEMORIES)[number];

export interface FortranName {
  /** As it is declared. */
  name: string;
  word: string;
  kind: "variable" | "parameter" | "procedure" | "type" | "generic";
  scope: FortranScope;
  guard: Guard;
  /** The statement that gives its type, or else the first that names it. */
  statement?: FortranStatement;
  type?: TypeSpec;
  dimensions?: Expression[];
  initial?: Expression;
  /** In lower case, such as `value` or `intent(in)`. */
  attributes: Set<string>;
  memories: { memory: Memory; guard: Guard }[];
  /** Of a procedure or a derived type. */
  body?: FortranScope;
  /** The procedures of a generic name. */
  specifics?: string[];
  /** For an associate name. */
  selector?: Expression;
  /** For the pointee of one of Cray's pointers: the variable that holds its address. */
  address?: string;
}

export interface UseStatement {
  module: string;
  isOnly: boolean;
  /** The name here to the module's. */
  names: Map<string, string>;
  guard: Guard;
  statement: FortranStatement;
}

export type ScopeKind = "file" | "module" | "program" | "procedure" | "block" | "associate" | "type" | "interface";

export class FortranScope {
  /** Its own, without its heading and its end. An inner scope stands here as its heading. */
  readonly statements: FortranStatement[] = [];
  /** By their headings. */
  readonly inner = new Map<FortranStatement, FortranScope>();
  /** A name may be declared once in each branch of an `#if`. */
  readonly names = new Map<string, FortranName[]>();
  readonly uses: UseStatement[] = [];
  /** By first letter. */
  readonly implicit = new Map<string, TypeSpec>();
  isImplicitNone = false;
  end?: FortranStatement;
  /** The first statement that is no declaration: an executable one, `contains` or the end. */
  firstAction?: FortranStatement;
  contains?: FortranStatement;
  heading?: Heading;

  constructor(
    readonly kind: ScopeKind,
    readonly name: string,
    readonly path: string,
    readonly parent?: FortranScope,
    /** Absent for the file, and for a main program that has none. */
    readonly opening?: FortranStatement,
  ) {}

  get isKernel(): boolean {
    return !!this.heading?.spaces.some((space) => space.endsWith("global"));
  }

  get runsOnDevice(): boolean {
    return (
      this.isKernel ||
      !!this.heading?.spaces.includes("device") ||
      (this.kind !== "interface" && !!this.parent?.runsOnDevice)
    );
  }

  get runsOnHost(): boolean {
    return this.heading?.spaces.length ? this.heading.spaces.includes("host") : (this.parent?.runsOnHost ?? true);
  }

  /** Whether it only describes a procedure that is defined elsewhere. */
  get isInterfaceBody(): boolean {
    return this.parent?.kind === "interface";
  }

  /** The module, program or external procedure around it. */
  get unit(): FortranScope {
    return this.parent?.parent ? this.parent.unit : this;
  }

  /** The procedure or program that a block belongs to. */
  get routine(): FortranScope {
    return (this.kind === "block" || this.kind === "associate") && this.parent ? this.parent.routine : this;
  }

  /** It and all scopes in it, outermost first. */
  all(): FortranScope[] {
    const scopes: FortranScope[] = [this];
    for (const scope of scopes) for (const inner of scope.inner.values()) scopes.push(inner);
    return scopes;
  }

  own(word: string, guard: Guard = []): FortranName | undefined {
    return this.names.get(word)?.find((name) => !excludes(name.guard, guard));
  }

  ownNames(): FortranName[] {
    return joined([...this.names.values()]);
  }

  declare(name: string, kind: FortranName["kind"], guard: Guard, more: Partial<FortranName> = {}): FortranName {
    const word = name.toLowerCase();
    const declared: FortranName = {
      name,
      word,
      kind,
      scope: this,
      guard,
      attributes: new Set(),
      memories: [],
      ...more,
    };
    addTo(this.names, word, declared);
    return declared;
  }
}

export function isDummy({ scope, word }: FortranName): boolean {
  return !!scope.heading?.dummies.includes(word);
}

export function isResult({ scope, word, kind }: FortranName): boolean {
  return scope.heading?.result === word && kind === "variable";
}

export function isIn(name: FortranName, ...memories: Memory[]): boolean {
  return name.memories.some(({ memory }) => memories.includes(memory));
}

/** Whether the program allocates it or points it somewhere. */
export function isDynamic({ attributes }: FortranName): boolean {
  return attributes.has("allocatable") || attributes.has("pointer");
}
