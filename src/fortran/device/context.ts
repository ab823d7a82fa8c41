// Where a piece of C++ is being written, and what it turns out to need.

import type { FortranPort } from "../file-port.js";
import type { FortranPlace, Lookup } from "../model/lookup.js";
import type { FortranName, FortranScope } from "../model/scope.js";
import type { Guard } from "../syntax/conditions.js";
import type { Expression } from "../syntax/expression.js";
import { statementOf } from "../syntax/statement.js";
import { namespaceOf } from "./names.js";

export interface CppLine {
  text: string;
  guard: Guard;
  depth: number;
  /** In the Fortran source. */
  line?: number;
}

export interface CppNeeds {
  headers: Set<string>;
  modules: Set<string>;
  /** The lines that define the source's macros, by name. */
  macros: Map<string, string[]>;
}

export class DeviceContext {
  readonly lookup: Lookup;
  readonly namespace: string[];
  /** What a loop's arguments are called, by their Fortran text in lower case and without blanks. */
  readonly captures = new Map<string, string>();
  /** The variables that no statement declares, to their types. */
  readonly implicit = new Map<string, string>();
  /** The `block` and `associate` constructs inside a loop, whose names are the kernel's own. */
  readonly blocks = new Set<FortranScope>();
  /** The operators that other modules define. */
  readonly operators = new Set<string>();
  /** A procedure's own constants are not declared yet in its signature. */
  isSignature = false;

  constructor(
    readonly port: FortranPort,
    readonly needs: CppNeeds,
    readonly home: FortranScope,
    /** Given from outside, since types and calls hold expressions, and expressions hold both. */
    readonly write: (context: DeviceContext, expression: Expression, place: FortranPlace) => string,
  ) {
    this.lookup = port.lookup;
    this.namespace = namespaceOf(home);
  }

  cpp(expression: Expression, place: FortranPlace): string {
    return this.write(this, expression, place);
  }

  /** The name as it has to be written here. */
  qualified(scope: FortranScope, name: string): string {
    const path = namespaceOf(scope);
    if (scope.runsOnDevice) return name;
    if (scope.path !== this.port.file.path && scope.unit.kind === "module")
      this.needs.modules.add(scope.unit.name.toLowerCase());
    return path.every((part, index) => part === this.namespace[index]) ? name : [...path, name].join("::");
  }

  get defaultReal(): string {
    return this.port.settings.hasDoubleReals ? "Real<default_real>" : "float";
  }
}

export function keyOf({ text }: Pick<Expression, "text">): string {
  return text.replace(/\s/g, "").toLowerCase();
}

/** A place in a scope's declarations. */
export function placeOfName({ scope, statement }: Pick<FortranName, "scope" | "statement">): FortranPlace {
  return { scope, statement: statement ?? scope.opening ?? statementOf("") };
}

export function errorLine(message: string): string {
  return `#error ${JSON.stringify(message)}`;
}

/** A backslash at its end would swallow the next line. */
export function commentOf(text: string): string {
  return `//${text.replace(/[\\\s]+$/, "")}`;
}
