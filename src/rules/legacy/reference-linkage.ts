import type { AnalysedFile } from "../../model/analysed-file.js";
import { callAt, templateClose } from "../../scan/lists.js";
import { NONE } from "../../scan/tokens.js";
import { type Edit, insert, remove } from "../../text/edits.js";
import type { Rule } from "../rule.js";
import { findBinds } from "./binds.js";
import { findReferenceTypes } from "./reference-types.js";

const MACRO = "HIPIFY_PER_UNIT";
const SPECIFIER = /^(?:static|const|extern|struct)$/;
const MAKES_INTERNAL = /^(?:static|const)$/;

/** The declaration of one or more texture or surface references. */
interface Declaration {
  first: number;
  type: number;
  name: number;
}

export const referenceLinkage: Rule = {
  id: "reference-linkage",
  severity: "warning",
  summary: "Keeps each texture or surface reference private to its translation unit, in a way that clang supports",
  problem:
    "clang silently drops the code that reads a static reference, and two units that declare the same name do not link.",
  advice: `To share a reference between units under -fgpu-rdc, remove ${MACRO} from all its declarations.`,
  example: { cuda: "static texture<float> weights;", hip: `${MACRO} texture<float> weights;` },
  apply(file, out) {
    const { tokens, outline } = file;
    const declarations = findDeclarations(file);
    const keepsPlainNames = declarations.length > 0 && isModule(file);
    for (const declaration of declarations) {
      const { first, type, name } = declaration;
      const specifiers = Array.from({ length: type - first }, (_, offset) => first + offset);
      const isExtern = specifiers.some((token) => tokens.word(token) === "extern");
      const internal = isExtern ? [] : specifiers.filter((token) => MAKES_INTERNAL.test(tokens.word(token)));
      const unnamed = outline.scopesAround(first).filter(({ open }) => tokens.wordBefore(open) === "namespace");
      if (!isExtern && internal.length === 0 && unnamed.length === 0 && keepsPlainNames) continue;
      if (unnamed.some(({ open }) => open !== tokens.enclosing(first))) {
        const advice = "Declare it outside the unnamed namespace.";
        out.report(name, `clang drops the code that reads ${tokens.word(name)}`, { severity: "error", advice });
        continue;
      }
      out.edit(
        insert(tokens.start(first), `${MACRO} `, 1),
        ...internal.map((token) => remove({ start: tokens.start(token), end: tokens.start(token + 1) })),
        ...(unnamed.length > 0 ? leaveNamespace(file, declaration) : []),
      );
      out.needs("legacy_per_unit.h", first);
      if (isExtern) out.report(name, `${tokens.word(name)} stays private to each unit, as in nvcc without -rdc`);
    }
  },
};

function leaveNamespace({ tokens, outline }: AnalysedFile, { first }: Declaration): Edit[] {
  return [insert(tokens.start(first), "} "), insert(tokens.end(outline.statementEnd(first)), " namespace {")];
}

/** Device code for the driver API, where cuModuleGetTexRef finds a reference by its plain name. */
function isModule(file: AnalysedFile): boolean {
  const { tokens, launches } = file;
  const hasPlainKernel = tokens.find("__global__").some((token) => {
    const block = tokens.enclosing(token);
    return (
      tokens.wordBefore(token) === '"C"' || tokens.wordAfter(token) === "extern" || tokens.wordBefore(block) === '"C"'
    );
  });
  return hasPlainKernel && launches.length === 0 && findBinds(file).length === 0;
}

function findDeclarations(file: AnalysedFile): Declaration[] {
  const { tokens, outline } = file;
  const binds = findBinds(file);
  const types = findReferenceTypes(file, "texture", "surface");
  if (binds.length === 0 && types.length === 0) return [];
  const spelledOut = types.map((type) => ({
    type,
    name: tokens.next(templateClose(tokens, type + 1)),
  }));
  const aliases = spelledOut.filter(({ type }) => tokens.wordBefore(type) === "typedef");
  const throughAlias = tokens.findAny(aliases.map(({ name }) => tokens.word(name)));
  // The type's own name may come from a header, but what is bound is a reference.
  const bound = tokens.findAny(new Set(binds.map(({ reference }) => reference)));
  const named = [...new Set([...throughAlias, ...bound.map((token) => token - 1)])]
    .filter((type) => tokens.isName(type) && !tokens.directiveOf(type))
    .map((type) => ({ type, name: type + 1 }));
  return [...spelledOut, ...named].flatMap(({ type, name }) => {
    if (!tokens.isName(name) || !isAtNamespaceLevel(file, type) || isFunction(file, name)) return [];
    const floor = tokens.codeStart(type);
    let first = type;
    while (first > floor && SPECIFIER.test(tokens.word(first - 1))) first--;
    const words = tokens.words({ first: outline.statementStart(type), last: type });
    return words.some((word) => word === MACRO || /^(?:typedef|template|using|"C")$/.test(word))
      ? []
      : { first, type, name };
  });
}

function isAtNamespaceLevel({ tokens, outline }: AnalysedFile, token: number): boolean {
  const open = tokens.enclosing(token);
  if (open === NONE) return true;
  const isBlock = tokens.word(open) === "{" && !tokens.directiveOf(token);
  return isBlock && /^(?:namespace|linkage)$/.test(outline.scopeOpenedBy(open).kind);
}

/** A constructor's first argument is a number or a truth value, never a type. */
function isFunction({ tokens }: AnalysedFile, name: number): boolean {
  const call = callAt(tokens, name);
  return !!call && !/^(?:\d|true$|false$)/.test(tokens.wordAfter(call.open));
}
