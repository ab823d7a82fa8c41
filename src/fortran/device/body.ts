// Writes the statements of a device procedure or a kernel loop, and keeps track of their constructs.

import { picked } from "../../text/lists.js";
import type { FortranPlace } from "../model/lookup.js";
import { endOfLoop } from "../model/loops.js";
import { changesAny, placesIn } from "../model/mentions.js";
import type { FortranName, FortranScope } from "../model/scope.js";
import { isDummy, isIn } from "../model/scope.js";
import type { Guard } from "../syntax/conditions.js";
import { excludes } from "../syntax/conditions.js";
import type { Expression } from "../syntax/expression.js";
import { parseActuals, parseExpression, partsOf } from "../syntax/expression.js";
import type { DoLoop } from "../syntax/forms.js";
import { actionOf, assignmentAt, declarationOf, doLoopOf, keywordOf } from "../syntax/forms.js";
import type { FortranStatement } from "../syntax/statement.js";
import { Untranslatable } from "../syntax/statement.js";
import { cppAssignment, cppCallStatement, cppPrint, cppWhere } from "./actions.js";
import type { CppLine, DeviceContext } from "./context.js";
import { commentOf, errorLine, keyOf } from "./context.js";
import { cppLocal, cppStruct } from "./declarations.js";
import { cppExpression } from "./expressions.js";
import { cppName } from "./names.js";
import { isAssumedSize } from "./types.js";

interface Construct {
  kind: "do" | "if" | "select";
  guard: Guard;
  name?: string;
  /** For a loop: the label of its last statement, and the labels that jumps out of inner loops have asked for. */
  label?: string;
  jumps: Set<string>;
  line: number;
  /** Whether threads share out its turns. */
  isShared?: boolean;
  /** A loop that waits for a lock. */
  spins?: boolean;
  cases?: number;
}

const PASSED_OVER = /^(?:use|implicit|import|intrinsic|external|pointer|enum|continue|format)$/;

export class BodyWriter {
  readonly lines: CppLine[] = [];
  /** The C++ for the first lines of the loops that threads share out. */
  readonly sharedLoops = new Map<FortranStatement, string>();
  private readonly open: Construct[] = [];
  private readonly declared = new Set<FortranName>();
  private depth = 1;

  constructor(
    private readonly context: DeviceContext,
    /** The statement for `return`. */
    private readonly leave: string,
  ) {}

  write(scope: FortranScope, statements = scope.statements): void {
    const { port } = this.context;
    for (const [index, statement] of statements.entries()) {
      if (statement === scope.firstAction) this.declareRest(scope, statement);
      if (statement.kind === "comment") this.add(statement, commentOf(statement.text));
      else if (statement.kind === "loop")
        port.attempt(statement, () => this.refuse("a kernel loop inside device code"));
      else if (statement.kind === "directive") this.writeDirective(statement);
      else if (statement.kind === "code") {
        if (statement.label) this.add(statement, `label_${statement.label}:;`);
        const before = this.lines.length;
        port.attempt(
          statement,
          () => this.writeCode({ scope, statement }, statements, index),
          (message) => this.add(statement, errorLine(message)),
        );
        this.addComments(statement, before);
        while (statement.label && this.open.at(-1)?.label === statement.label) this.close("do", statement);
      }
    }
    if (scope.end && statements === scope.statements) this.declareRest(scope, scope.end);
    if (scope.end?.label && statements === scope.statements) this.add(scope.end, `label_${scope.end.label}:;`);
  }

  private add({ guard, line }: FortranStatement, text: string, shift = 0): void {
    this.lines.push({ text, guard, line, depth: this.depth + shift });
  }

  private addComments(statement: FortranStatement, before: number): void {
    const comment = statement.comments && commentOf(statement.comments.join(";"));
    const last = this.lines.length > before ? this.lines.at(-1) : undefined;
    if (comment && last) last.text += `  ${comment}`;
    else if (comment) this.add(statement, comment);
  }

  private refuse(what: string): never {
    throw new Untranslatable(`${what} is not translated`);
  }

  private writeDirective(statement: FortranStatement): void {
    if (/^\$acc/i.test(statement.text)) return;
    this.add(statement, commentOf(statement.text));
  }

  /** Assumed-size shared arrays start behind all automatic ones, wherever they are declared. */
  private declareRest(scope: FortranScope, statement: FortranStatement): void {
    const { context } = this;
    for (const name of scope.kind === "associate" ? [] : scope.ownNames().filter((one) => !this.declared.has(one)))
      context.port.attempt(name.statement ?? statement, () =>
        this.declare([name], name.statement ?? statement, name.guard),
      );
  }

  private declare(names: FortranName[], statement: FortranStatement, guard = statement.guard): void {
    for (const name of names) this.declared.add(name);
    const lines = names.map((name) => cppLocal(this.context, name)).filter(Boolean);
    const plain = lines.map((line) => /^(\w+(?:<\w+>)?) (\w+);$/.exec(line));
    const isOneList = plain.length > 1 && plain.every((match) => match && match[1] === plain[0]?.[1]);
    for (const text of isOneList ? [`${plain[0]?.[1]} ${plain.map((match) => match?.[2]).join(", ")};`] : lines)
      this.lines.push({ text, guard, line: statement.line, depth: this.depth });
  }

  private writeCode(place: FortranPlace, statements: FortranStatement[], index: number): void {
    const { scope, statement } = place;
    const inner = scope.inner.get(statement);
    const declaration = inner ? undefined : declarationOf(statement);
    const at = keywordOf(statement);
    const word = assignmentAt(statement, at) >= 0 ? "=" : statement.word(at);
    const ending = word === "=" ? undefined : /^end\s*(do|if|select|enum)\b/i.exec(statement.text)?.[1]?.toLowerCase();
    if (inner) this.writeInner(inner, place);
    else if (declaration) {
      const names = picked(declaration.entities, (entity) => scope.own(entity.word, statement.guard));
      this.declare(
        names.filter(
          (name) =>
            name.statement === statement && !this.declared.has(name) && !(isIn(name, "shared") && isAssumedSize(name)),
        ),
        statement,
      );
    } else if (ending) this.close(ending, statement);
    else if (word === "do")
      this.openLoop(place, () => placesIn(scope, statements.slice(index + 1, endOfLoop(statements, index))));
    else if (/^(?:if|else|elseif)$/.test(word) && actionOf(statement) === 0) this.writeBranch(place, at);
    else if (/^select(?:case)?$/.test(word) && !/^(?:type|rank)$/.test(statement.word(at + 1))) {
      this.begin("select", statement, `{ const auto selector = ${this.bracketed(statement.find("(", at), place)};`);
    } else if (word === "case") this.writeCase(place, statements.slice(index + 1));
    else if (!PASSED_OVER.test(word)) {
      const first = actionOf(statement);
      this.add(statement, `${first > 0 ? `if (${this.bracketed(1, place)}) ` : ""}${this.action(first, place)}`);
    }
  }

  private writeInner(inner: FortranScope, place: FortranPlace): void {
    const { context } = this;
    const { statement } = place;
    if (inner.kind === "interface") return;
    if (inner.kind === "type") {
      for (const line of cppStruct(context, inner)) this.add(statement, line);
      return;
    }
    if (inner.kind === "procedure") this.refuse("a procedure inside a device procedure");
    context.blocks.add(inner);
    this.add(statement, "{");
    this.depth++;
    for (const { name, selector } of inner.kind === "associate" ? inner.ownNames() : [])
      this.add(
        statement,
        `auto &&${cppName(name)} = ${selector ? cppExpression(context, selector, place) : this.refuse("this associate")};`,
      );
    this.write(inner);
    this.depth--;
    this.add(inner.end ?? statement, "}");
  }

  private bracketed(open: number, place: FortranPlace): string {
    const { statement } = place;
    return cppExpression(
      this.context,
      parseExpression(statement, { first: open + 1, last: statement.partner(open) - 1 }),
      place,
    );
  }

  private begin(
    kind: Construct["kind"],
    statement: FortranStatement,
    text: string,
    more: Partial<Construct> = {},
  ): void {
    const { guard, line } = statement;
    // Each branch of an `#if` may have its own first line for one construct.
    const isRepeat = this.open.at(-1)?.kind === kind && excludes(this.open.at(-1)?.guard ?? [], guard);
    this.add(statement, text, -Number(isRepeat));
    if (isRepeat) return;
    this.open.push({
      kind,
      guard,
      line,
      name: keywordOf(statement) > 0 ? statement.word(0) : undefined,
      jumps: new Set(),
      ...more,
    });
    this.depth++;
  }

  private close(kind: string, statement: FortranStatement): void {
    const construct = this.open.at(-1);
    // The line that opened it has been reported.
    if (construct?.kind !== kind) return;
    const { jumps, line, cases, spins } = construct;
    this.open.pop();
    if (jumps.has("next")) this.add(statement, `next_${line}:;`);
    this.depth--;
    // NVIDIA's lock also orders the reads behind it. AMD's may serve them from a cache.
    this.add(
      statement,
      `${cases ? "} " : ""}}${jumps.has("after") ? ` after_${line}:;` : ""}${spins ? " threadfence();" : ""}`,
    );
  }

  private openLoop(place: FortranPlace, body: () => FortranPlace[]): void {
    const { context } = this;
    const { statement } = place;
    const { label, variable, bounds, control } = doLoopOf(statement) as DoLoop;
    const shared = this.sharedLoops.get(statement);
    const spins = /\batomic(?:cas|exch)\b/i.test(statement.text);
    if (spins && !this.open.some(({ kind }) => kind === "if"))
      context.port.warn(
        statement,
        "all threads of a warp wait for this lock, and on AMD the one that gets it waits for the others",
        "Let one thread of each block take the lock.",
      );
    let head = shared ?? "for (;;)";
    if (statement.word(control) === "while" && !variable) head = `while (${this.bracketed(control + 1, place)})`;
    else if (!variable && control <= statement.last) this.refuse("do concurrent in device code");
    else if (variable && !shared) head = this.countedLoop(variable, bounds, body, place);
    this.begin("do", statement, `${head} {`, { label, spins, isShared: !!shared });
  }

  /** A plain `for` where nothing in the loop can change its last value. */
  private countedLoop(
    variable: Expression,
    bounds: Expression[],
    body: () => FortranPlace[],
    place: FortranPlace,
  ): string {
    const { context } = this;
    const { lookup } = context;
    const [own, first, last, step] = [variable, ...bounds].map((one) => cppExpression(context, one, place));
    const parts = bounds[1] ? partsOf(bounds[1]) : [];
    const names = parts.filter((one) => one.kind === "name");
    const isLocal = ({ word }: { word: string }): boolean => {
      const name = lookup.find(word, place);
      return (
        !name ||
        name.kind === "parameter" ||
        (name.memories.length === 0 && (!isDummy(name) || name.attributes.has("value")))
      );
    };
    const words = new Set(names.map(({ word }) => word));
    const isSteady =
      parts.every(({ kind }) => kind !== "apply") &&
      names.every(isLocal) &&
      !words.has(keyOf(variable)) &&
      !changesAny(words, body(), lookup);
    if (!isSteady || !/^-?[1-9]\d*$/.test(step ?? "1"))
      return `for (Do turns(${[own, first, last, ...(step ? [step] : [])].join(", ")}); turns; ++turns)`;
    return `for (${own} = ${first}; ${own} ${step?.startsWith("-") ? ">=" : "<="} ${last}; ${step ? `${own} += ${step}` : `++${own}`})`;
  }

  private writeBranch(place: FortranPlace, at: number): void {
    const { statement } = place;
    const open = statement.find("(", at);
    if (open >= 0 && statement.word(statement.after(open)) !== "then") this.refuse("this form of if");
    const test = open < 0 ? "" : `if (${this.bracketed(open, place)}) `;
    if (statement.word(at) === "if") this.begin("if", statement, `${test}{`);
    else this.add(statement, `} else ${test}{`, -1);
  }

  private writeCase(place: FortranPlace, later: FortranStatement[]): void {
    const { statement } = place;
    const construct = this.open.at(-1);
    if (construct?.kind !== "select") return;
    const testOf = (one: FortranStatement): string[] =>
      parseActuals(one, 1).map((value) => {
        const cpp = (part: Expression): string => cppExpression(this.context, part, { ...place, statement: one });
        if (value.kind !== "range") return `selector == ${cpp(value)}`;
        return [value.from && `selector >= ${cpp(value.from)}`, value.to && `selector <= ${cpp(value.to)}`]
          .filter(Boolean)
          .join(" && ");
      });
    const isDefault = statement.word(1) === "default";
    const tests = isDefault ? laterCases(later).flatMap(testOf) : testOf(statement);
    const test = isDefault ? `!(${tests.join(" || ") || "false"})` : tests.join(" || ");
    this.add(statement, `${construct.cases ? "} else " : ""}${test === "!(false)" ? "" : `if (${test}) `}{`, -1);
    construct.cases = (construct.cases ?? 0) + 1;
  }

  private action(first: number, place: FortranPlace): string {
    const { context } = this;
    const { statement } = place;
    const word = statement.word(first);
    if (assignmentAt(statement, first) >= 0) return cppAssignment(context, first, place);
    if (word === "call") return cppCallStatement(context, first, place);
    if (word === "print" || word === "write") return cppPrint(context, first, place);
    if (word === "where") return cppWhere(context, first + 1, place);
    if (word === "exit" || word === "cycle") return this.jump(word, statement.word(first + 1));
    if (word === "return" && this.sharedLoops.size === 0) return this.leave;
    if (word === "continue") return ";";
    if (word === "stop" || word === "error") return "stop();";
    const label = /^go\s*to\s*(\d+)$/i.exec(statement.source(first))?.[1];
    return label ? `goto label_${label};` : this.refuse(`in device code, ${word}`);
  }

  private jump(word: "exit" | "cycle", name: string): string {
    const innermost = this.open.findLast(({ kind }) => kind === "do");
    const target = name ? this.open.findLast((one) => one.name === name) : innermost;
    if (!target || (target.isShared && (word === "exit" || target !== this.open.findLast(({ isShared }) => isShared))))
      this.refuse(`this ${word}, which leaves a loop that threads share,`);
    if (target === innermost) return word === "exit" ? "break;" : "continue;";
    const way = word === "exit" ? "after" : "next";
    target.jumps.add(way);
    return `goto ${way}_${target.line};`;
  }
}

/** The other `case` statements of the same construct, which may follow its default. */
function laterCases(statements: FortranStatement[]): FortranStatement[] {
  const cases: FortranStatement[] = [];
  let depth = 0;
  for (const statement of statements.filter(({ kind }) => kind === "code")) {
    if (/^end\s*select/i.test(statement.text) && depth-- === 0) break;
    if (/^(?:\w+\s*:\s*)?select\s*case/i.test(statement.text)) depth++;
    else if (depth === 0 && /^case\s*\(.*\)\s*\w*$/i.test(statement.text) && assignmentAt(statement, 0) < 0)
      cases.push(statement);
  }
  return cases;
}
