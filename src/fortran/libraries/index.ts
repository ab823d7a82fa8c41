// The files of hipify_support/ that serve all of a project's Fortran.

import { fortranModules } from "../../mappings/fortran.js";
import { groupedBy, picked } from "../../text/lists.js";
import type { FortranSources } from "../model/sources.js";
import { readable } from "../syntax/forms.js";
import { bindingIn } from "./bindings.js";
import { forwardsText, libraryModuleText, namesText } from "./module-texts.js";
import { runtimeText } from "./runtime-text.js";
import { libraryUsesIn, outsideModulesIn } from "./uses.js";

const RUNTIME = ["fortran_memory.cpp", "fortran_launch.cpp", "fortran_copy.hip"];

/** `names` are files of support/, without what they include. `texts` are written for this project. */
export function fortranSupport(sources: FortranSources): { names: string[]; texts: Map<string, string> } {
  const files = sources.all();
  const known = fortranModules();
  const used = files.flatMap((file) => outsideModulesIn(file, sources).map(({ module }) => module));
  const modules = Object.keys(known).filter((module) => used.includes(module));
  const uses = files
    .flatMap((file) => libraryUsesIn(file, sources))
    .sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)));
  const bindings = files.flatMap(({ scope }) =>
    picked(scope?.all() ?? [], (body) => readable(() => bindingIn(body, sources.lookup))),
  );
  const hasDevicePointers = files.some(({ text }) => /c_(?:null_)?devptr/i.test(text));
  const texts = new Map([
    ["fortran_hipify.f90", runtimeText()],
    ["fortran_constants.f90", namesText(uses, modules)],
    ...modules.map(
      (module) => [`fortran_module_${module}.f90`, libraryModuleText(module, uses, hasDevicePointers)] as const,
    ),
  ]);
  const names = [...RUNTIME];
  const libraryOf = (module: string): string | undefined => known[module]?.header;
  for (const [header, [first]] of groupedBy(Object.keys(known), libraryOf)) {
    const isOwn = ({ module }: { module: string }): boolean => libraryOf(module) === header;
    if (!header || !(modules.some((module) => isOwn({ module })) || bindings.some(isOwn))) continue;
    texts.set(`fortran_${first}.cpp`, forwardsText(first, uses.filter(isOwn), bindings.filter(isOwn)));
    names.push(header.includes("/") ? "fortran_forward.h" : header);
  }
  return { names, texts };
}
