import type { AnalysedFile } from "../../model/analysed-file.js";
import type { Declared } from "../../model/names.js";
import { declaredAs } from "../../model/names.js";
import { Answers, type Reading } from "../../model/reading.js";
import { sideOf } from "../../model/sides.js";
import type { FunctionScope } from "../../parse/outline.js";
import { areCompiledTogether } from "../../scan/directives.js";
import { remove } from "../../text/edits.js";
import { addTo } from "../../text/lists.js";
import type { Signature } from "../clashes/signatures.js";
import { signatureAt } from "../clashes/signatures.js";
import type { Rule, RuleOutput } from "../rule.js";
import { addSpecifiers, spacesIn, spaceWordsIn } from "./execution-space.js";

interface Other {
  declared: Declared;
  signature: Signature;
}

const BOTH = "__host__ __device__";
const PRIMARY_TEMPLATE = "<>";

const declarations = new Answers<string, Map<string, Other[]>>(new Map());

export const redeclaredSpace: Rule = {
  id: "redeclared-space",
  severity: "note",
  summary: "Repeats __host__ and __device__ on every declaration of a function",
  problem:
    "nvcc merges the keywords of a declaration, its definition and its specialisations. clang takes each set for " +
    "another function.",
  advice: "Nothing to do.",
  example: {
    cuda: "__host__ __device__ float area();\nfloat area() { return 1; }",
    hip: "__host__ __device__ float area();\n__host__ __device__ float area() { return 1; }",
  },
  keepCuda: "for-both",
  apply(file, out) {
    if (!file.surroundings.spells("__device__") || !file.isSeenByNvcc()) return;
    for (const definition of file.outline.functions()) {
      const { nameToken, parametersOpen, specifiers } = definition;
      if (!file.branches.isLive(nameToken) || file.outline.scopesAround(nameToken)[0]?.kind === "class") continue;
      const isSpecialisation = specifiers.slice(0, 3).join("") === "template<>" && !definition.owner;
      const others = declarationsOf(file, definition);
      const own = others && others.size > 0 ? signatureAt(file, nameToken, parametersOpen) : undefined;
      if (!own) continue;
      const fitting = (others?.get(isSpecialisation ? PRIMARY_TEMPLATE : parameterTypes(own)) ?? []).filter(
        ({ declared: { home, token } }) =>
          home !== file ||
          (token !== nameToken && areCompiledTogether(file.tokens.branchOf(token), file.tokens.branchOf(nameToken))),
      );
      const [first] = fitting;
      const spaces = new Set(fitting.map(({ signature }) => spacesIn(file, signature.specifiers)));
      if (first && spaces.size === 1) reconcile(file, definition, first, isSpecialisation, out);
    }
  },
};

/** The prototypes of a name by their parameter types, and its primary templates. Read once for all its overloads. */
function declarationsOf(
  file: AnalysedFile,
  { name, owner, nameToken }: FunctionScope,
): Map<string, Other[]> | undefined {
  const { tokens, outline } = file;
  if (tokens.find(name).length < 2 && file.surroundings.othersWith(name, file.path).length === 0) return undefined;
  const namespace = owner ?? outline.scopesAround(nameToken).find(({ kind }) => kind === "namespace")?.name;
  return declarations.get(file, `${owner} ${namespace} ${name}`, () => {
    const found = new Map<string, Other[]>();
    for (const declared of declaredAs(file, name)) {
      const { home, token, kind, classNames } = declared;
      const isInScope = classNames ? classNames.includes(owner ?? "") : declared.namespace === namespace;
      const signature =
        kind === "function" && isInScope ? signatureAt(home, token, home.tokens.next(token)) : undefined;
      if (!signature || mayBeMarkedAbove(home, signature)) continue;
      if (isPrimaryTemplate(signature)) addTo(found, PRIMARY_TEMPLATE, { declared, signature });
      if (!signature.body) addTo(found, parameterTypes(signature), { declared, signature });
    }
    return found;
  });
}

/** Keywords under an `#if` may stand apart from the declaration that they belong to. */
function mayBeMarkedAbove({ tokens }: Reading, { first }: Signature): boolean {
  const isLast = (keyword: number): boolean => tokens.directiveOf(keyword + 1)?.name === "endif";
  return !!tokens.directiveOf(first - 1) && tokens.findWithin("__device__", { first: 0, last: first }, 1).some(isLast);
}

function parameterTypes({ parameters }: Signature): string {
  return parameters
    .map(({ type, pointers }) => (type === "void" && pointers === 0 ? "" : type + "*".repeat(pointers)))
    .join();
}

function isPrimaryTemplate({ specifiers }: Signature): boolean {
  return specifiers[0] === "template" && specifiers[2] !== ">";
}

function reconcile(
  file: AnalysedFile,
  definition: FunctionScope,
  { declared, signature }: Other,
  isSpecialisation: boolean,
  out: RuleOutput,
): void {
  const { tokens } = file;
  const { name, first, nameToken } = definition;
  const [ours, theirs] = [spacesIn(file, definition.specifiers), spacesIn(file, signature.specifiers)];
  if ((ours || "__host__") === (theirs || "__host__") || (ours && ours !== BOTH && theirs !== BOTH)) return;
  if (ours === "") out.edit(addSpecifiers(file, first, spaceWordsIn(file, signature.specifiers)));
  else if (theirs === BOTH) out.edit(addSpecifiers(file, first, ours === "__host__" ? "__device__" : "__host__"));
  else if (
    isSpecialisation &&
    theirs === "__device__" &&
    !isCalledOnHost(file, name) &&
    definition.specifiers.includes("__host__")
  ) {
    const keyword = first + definition.specifiers.indexOf("__host__");
    out.edit(remove({ start: tokens.start(keyword), end: tokens.start(keyword + 1) }));
  } else if (declared.home === file && !isSpecialisation) {
    const missing =
      theirs === "" ? spaceWordsIn(file, definition.specifiers) : theirs === "__host__" ? "__device__" : "__host__";
    out.edit(addSpecifiers(file, signature.first, missing));
  } else {
    out.report(nameToken, `${name} is ${ours} here, and ${theirs || "unmarked"} in ${declared.home.path}`, {
      severity: "error",
      advice: "Give both the same keywords. `--verify --fix` does that.",
    });
  }
}

function isCalledOnHost(file: AnalysedFile, name: string): boolean {
  return file.tokens.find(name).some((token) => file.outline.functionAt(token) && sideOf(file, token) === "host");
}
