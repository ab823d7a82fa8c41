// The constants, types and module data that device code uses, over the whole project. Only those are written in C++.

import type { TypeSpec } from "../syntax/forms.js";
import { readable } from "../syntax/forms.js";
import type { FortranStatement } from "../syntax/statement.js";
import type { Designated } from "./lookup.js";
import { kernelLoopAt } from "./loops.js";
import { placesIn } from "./mentions.js";
import type { FortranName, FortranScope } from "./scope.js";
import { isDynamic, isIn } from "./scope.js";
import type { FortranSources } from "./sources.js";

export class DeviceNeeds {
  readonly names = new Set<FortranName>();
  /** The files with a module that device code in another file uses. */
  readonly exporters = new Set<string>();

  private readonly macros = new Set<FortranStatement[]>();

  constructor(private readonly sources: FortranSources) {
    for (const file of sources.all()) {
      if (!/attributes|cuf|device|constant|managed/i.test(file.text)) continue;
      for (const scope of file.scope?.all() ?? []) this.addScope(scope);
    }
  }

  private addScope(scope: FortranScope): void {
    if (scope.runsOnDevice) {
      for (const statement of scope.opening ? [scope.opening, ...scope.statements] : scope.statements)
        if (statement.kind === "code" && !/^use\b/i.test(statement.text)) this.addText(statement.text, scope);
      return;
    }
    if (scope.kind === "module")
      for (const name of scope.ownNames()) if (isModuleData(name) && !isDynamic(name)) this.add(name, scope.path);
    for (const [index, { kind }] of scope.statements.entries()) {
      const loop = kind === "loop" ? readable(() => kernelLoopAt(scope, index)) : undefined;
      for (const place of loop ? placesIn(scope, loop.statements) : [])
        this.addText(place.statement.text, place.scope, true);
    }
  }

  /** A loop gets its variables as arguments, so it needs only their types. */
  private addText(text: string, scope: FortranScope, isLoop = false): void {
    for (const word of new Set(
      text
        .toLowerCase()
        .replace(/(?<!\w)\d+\.?\d*[ed][-+]?\d+_/g, " ")
        .match(/[a-z]\w*/g),
    )) {
      const macro = this.sources.macrosIn(scope.path).get(word);
      if (macro) this.addMacro(macro, scope);
      for (const name of this.sources.lookup.findAll(word, scope)) {
        if (!isLoop || name.kind !== "variable" || (isModuleData(name) && !isDynamic(name))) this.add(name, scope.path);
      }
    }
    if (isLoop)
      for (const path of text.toLowerCase().match(/[a-z]\w*(?:(?:\([^%=]*?\))?\s*%\s*\w+)*/g) ?? [])
        this.addTypesAlong(path, text, scope);
  }

  private addMacro(definitions: FortranStatement[], scope: FortranScope): void {
    if (this.macros.has(definitions)) return;
    this.macros.add(definitions);
    for (const { text } of definitions) this.addText(text, scope);
  }

  /** A host variable's own type stays on the host, where a loop takes only one of its components. */
  private addTypesAlong(path: string, text: string, scope: FortranScope): void {
    const { lookup } = this.sources;
    const [root = "", ...members] = path.replace(/\([^%]*\)|\s/g, "").split("%");
    for (const inner of path.match(/\([^%]*\)/g) ?? []) this.addText(inner, scope, inner !== text);
    for (const name of lookup.findAll(root, scope).filter(({ kind }) => kind === "variable")) {
      let part: Designated | undefined = lookup.whole(name);
      for (const member of members) {
        const component: FortranName | undefined =
          part && !part.holder ? lookup.componentsOf(part)?.own(member) : undefined;
        if (component) part = lookup.whole(component);
      }
      if (part?.type) this.addType(part.type, part.home, scope.path);
    }
  }

  private addType(type: TypeSpec, home: FortranScope, user: string): void {
    for (const word of (type.name ?? type.kind?.text ?? "").toLowerCase().match(/[a-z]\w*/g) ?? [])
      for (const name of this.sources.lookup.findAll(word, home)) if (name.kind !== "generic") this.add(name, user);
  }

  private add(name: FortranName, user: string): void {
    const { scope, body, type, dimensions, initial } = name;
    if (scope.path !== user) this.exporters.add(scope.path);
    if (this.names.has(name) || scope.runsOnDevice) return;
    this.names.add(name);
    if (name.kind === "variable" && scope.kind !== "type" && !isModuleData(name)) return;
    if (type) this.addType(type, scope, scope.path);
    if (name.kind === "type") for (const component of body?.ownNames() ?? []) this.add(component, scope.path);
    for (const { text } of [...(dimensions ?? []), ...(initial ? [initial] : [])]) this.addText(text, scope);
  }
}

/** A module's variable that device code can name. */
export function isModuleData(name: FortranName): boolean {
  return (
    name.kind === "variable" && name.scope.kind === "module" && isIn(name, "device", "constant", "managed", "texture")
  );
}
