// The HIP files beside a Fortran source: its device code, and what the device code of other files needs of it.

import { posix } from "node:path";
import { supportFolderFrom } from "../../mappings/support-folder.js";
import type { FortranPort } from "../file-port.js";
import { isModuleData } from "../model/device-needs.js";
import { memoryGuard } from "../model/lookup.js";
import type { KernelLoop } from "../model/loops.js";
import type { FortranScope } from "../model/scope.js";
import type { FortranStatement } from "../syntax/statement.js";
import { statementOf } from "../syntax/statement.js";
import type { Capture } from "./captures.js";
import { capturesOf } from "./captures.js";
import type { CppLine, CppNeeds } from "./context.js";
import { DeviceContext, errorLine } from "./context.js";
import { cppConstant, cppModuleData, cppStruct } from "./declarations.js";
import { cppExpression } from "./expressions.js";
import { cppText } from "./layout.js";
import { bindingOf, companionsOf, deviceSpecificsOf, genericName } from "./names.js";
import { cppEntry, cppLoop, cppProcedure } from "./routines.js";
import { cppOverload, cppSignature } from "./signatures.js";

export interface CppPiece {
  namespace: string[];
  lines: CppLine[];
}

export class Companion {
  private readonly declarations: CppPiece[] = [];
  private readonly definitions: CppPiece[] = [];
  private readonly needs: CppNeeds = { headers: new Set(["fortran_kernels.h"]), modules: new Set(), macros: new Map() };
  private readonly hasHeader: boolean;

  constructor(private readonly port: FortranPort) {
    this.hasHeader = port.sources.deviceNeeds.exporters.has(port.file.path);
    for (const scope of port.root.all()) if (!scope.runsOnDevice && scope.kind !== "type") this.declareNames(scope);
    const procedures = port.root
      .all()
      .filter((scope) => scope.heading && scope.runsOnDevice && (scope.isInterfaceBody || !scope.parent?.runsOnDevice));
    for (const body of procedures)
      if (!body.isKernel || (body.isInterfaceBody && bindingOf(body))) this.declareProcedure(body);
    for (const scope of port.root.all()) this.declareGenerics(scope);
    for (const body of procedures)
      if (!body.isInterfaceBody)
        this.add(this.definitions, body, body.opening, (context) => cppProcedure(context, body));
  }

  addLoop(loop: KernelLoop): Capture[] {
    const context = new DeviceContext(this.port, this.needs, loop.scope, cppExpression);
    const captures = capturesOf(context, loop);
    this.definitions.push({ namespace: context.namespace, lines: cppLoop(context, loop, captures) });
    return captures;
  }

  /** By their paths, with the files of support/ that they include. */
  files(): { texts: Map<string, string>; support: string[] } {
    const { port, needs, declarations, definitions } = this;
    const { path } = port.file;
    const { code, header } = companionsOf(path);
    const texts = new Map<string, string>();
    const modules = [...port.root.inner.values()]
      .filter(({ kind }) => kind === "module")
      .map(({ name }) => name.toLowerCase());
    const opening = [
      ...[...needs.headers].map((name) => `#include "${supportFolderFrom(path)}/${name}"`),
      ...[...needs.modules].filter((name) => !modules.includes(name)).map((name) => `#include "${name}.hip.mod"`),
      ...(port.settings.hasDoubleReals
        ? []
        : ['static_assert(fortran::default_real == 4, "the build had no -r8 when it was ported");']),
    ];
    const macros = [...needs.macros.values()].flat();
    const title = `// The device code of ${posix.basename(path)}, ported by hipify-ts.`;
    const isSplit = this.hasHeader && declarations.length > 0;
    if (isSplit)
      texts.set(
        header,
        cppText([`// Modules: ${modules.join(" ")}`, "#pragma once", ...opening, ...macros], declarations, path),
      );
    const [start, pieces] = isSplit
      ? [[`#include "${posix.basename(header)}"`], definitions]
      : [
          [...opening, ...macros],
          [...declarations, ...definitions],
        ];
    if (definitions.length > 0) texts.set(code, cppText([title, ...start], pieces, path));
    return { texts, support: texts.size > 0 ? [...needs.headers] : [] };
  }

  private add(
    pieces: CppPiece[],
    home: FortranScope,
    statement: FortranStatement | undefined,
    write: (context: DeviceContext) => (CppLine | string)[],
    guard = statement?.guard ?? [],
  ): void {
    const context = new DeviceContext(this.port, this.needs, home, cppExpression);
    const written =
      this.port.attempt(
        statement ?? statementOf(""),
        () => write(context),
        (message) => [errorLine(message)],
      ) ?? [];
    const lines = written.map((text) => (typeof text === "string" ? { text, guard, depth: 0 } : text));
    if (lines.length > 0) pieces.push({ namespace: context.namespace, lines });
  }

  private declareNames(scope: FortranScope): void {
    const { names } = this.port.sources.deviceNeeds;
    const order = new Map(scope.statements.map((statement, index) => [statement, index]));
    const needed = scope.ownNames().filter((name) => names.has(name));
    for (const name of needed.sort(
      (a, b) => (order.get(a.statement as FortranStatement) ?? 0) - (order.get(b.statement as FortranStatement) ?? 0),
    )) {
      const { kind, body, statement } = name;
      if (kind === "parameter" && name.type?.base !== "character")
        this.add(this.declarations, scope, statement, (context) => [cppConstant(context, name, false)]);
      else if (kind === "type" && body)
        this.add(this.declarations, scope, statement, (context) => cppStruct(context, body));
      else if (isModuleData(name)) {
        this.add(
          this.definitions,
          scope,
          statement,
          (context) => cppModuleData(context, name).definition,
          memoryGuard(name),
        );
        if (this.hasHeader)
          this.add(
            this.declarations,
            scope,
            statement,
            (context) => [cppModuleData(context, name).declaration],
            memoryGuard(name),
          );
      }
    }
  }

  private declareProcedure(body: FortranScope): void {
    this.add(this.declarations, body, body.opening, (context) => [`${cppSignature(context, body)};`]);
    if (body.isKernel) this.definitions.push({ namespace: [], lines: [cppEntry(body)] });
  }

  private declareGenerics(scope: FortranScope): void {
    for (const generic of scope.ownNames()) {
      const bodies = deviceSpecificsOf(generic, this.port.lookup);
      const inherited =
        genericName(generic) === "assign" || genericName(generic) === "power"
          ? [`using fortran::${genericName(generic)};`]
          : [];
      for (const [index, body] of bodies.entries()) {
        const guard = [...generic.guard, ...(body.opening?.guard ?? [])];
        this.add(
          this.declarations,
          scope,
          generic.statement,
          (context) => [...(index === 0 ? inherited : []), ...cppOverload(context, generic, body)],
          guard,
        );
      }
    }
  }
}
