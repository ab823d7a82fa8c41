import { joined } from "../text/lists.js";
import { adviceFor } from "./advice.js";
import { Frame } from "./frame.js";
import { headersFor } from "./headers.js";
import { translatorFor } from "./instructions/index.js";
import { type BoundOperand, bindOperands, outputsInterfere, toPieces } from "./operands.js";
import { parseTemplate } from "./parse.js";
import { instructionNames } from "./recognize.js";
import type { AsmStatement, Piece, Refused, Translated, Translation } from "./statement.js";
import { Step } from "./step.js";
import type { Instruction, Statement, Template } from "./syntax.js";
import { Unsupported } from "./unsupported.js";
import { PREDICATE } from "./values.js";

/** Instructions whose 64-bit result is often a pointer. */
const MAKES_ADDRESS = /^(?:mov|ldu?|cvta|add|sub|and|selp|mad\.(?:lo|wide)|atom)\.(?!.*\bcc\b)/;

/** Unrolled and generated code repeats a few statements many times. */
const known = new Map<string, Translation>();
const MOST_REMEMBERED = 4096;

/** Turns one asm statement that holds PTX into C++, or says why it cannot. */
export function translatePtx(statement: AsmStatement): Translation {
  const { template, operands, inMacro, isVolatile, inKernel, nativeWarp, carry } = statement;
  let key = `${template}\0${inMacro} ${isVolatile} ${inKernel} ${nativeWarp} ${carry}`;
  for (const { constraint, expression, declared } of operands) key += `\0${constraint}\0${expression}\0${declared}`;
  const translation = known.get(key) ?? translateAnew(statement);
  if (known.size === MOST_REMEMBERED) known.clear();
  known.set(key, translation);
  return translation;
}

function translateAnew(statement: AsmStatement): Translation {
  const progress: Progress = {};
  try {
    const template = parseTemplate(statement.template);
    requireSelfContained(template.statements);
    return new Emitter(statement, template, progress).emit();
  } catch (error) {
    if (!(error instanceof Unsupported)) throw error;
    return refusal(statement.template, error, progress.instruction);
  }
}

interface Progress {
  /** The instruction in hand. */
  instruction?: string;
}

/** An instruction with no translation at all says more than a detail of another, so it is named first. */
function refusal(template: string, error: Unsupported, inHand: string | undefined): Refused {
  const names = instructionNames(template);
  const unknown = names.find((name) => !translatorFor(name));
  if (unknown) return { ok: false, instruction: unknown, reason: "HIP has no equivalent", advice: adviceFor(unknown) };
  const instruction = inHand ?? names[0];
  return { ok: false, instruction, reason: error.message, advice: error.advice ?? adviceFor(instruction) };
}

function requireSelfContained(statements: Statement[]): void {
  let depth = 0;
  for (const { kind } of statements) {
    if (kind === "open") depth++;
    if (kind === "close" && --depth < 0) break;
  }
  if (depth === 0 && statements.some(({ kind }) => kind === "instruction")) return;
  throw new Unsupported(
    "it declares registers or a scope for other asm statements",
    "Hold the values in C++ variables and pass them as operands, or join the asm statements.",
  );
}

class Emitter {
  private readonly operands: BoundOperand[];
  private readonly instructions: Instruction[];

  constructor(
    private readonly statement: AsmStatement,
    private readonly template: Template,
    private readonly progress: Progress,
  ) {
    this.operands = bindOperands(statement);
    this.instructions = template.statements.filter((item) => item.kind === "instruction");
  }

  emit(): Translated {
    const isSingle =
      this.instructions.length === 1 && !this.template.statements.some(({ kind }) => kind === "declaration");
    const direct = isSingle && !outputsInterfere(this.operands) ? this.inFrame(true) : undefined;
    return direct && this.keepsOperandSemantics(direct.statements) ? direct : this.inFrame(false);
  }

  /** Each operand is evaluated once, as in the asm statement, and no input is assigned to. */
  private keepsOperandSemantics(statements: Piece[][]): boolean {
    const pieces = joined(statements);
    return this.operands.every((operand, position) => {
      const assigned = statements.some((statement) => statement[0] === position);
      const count = pieces.filter((piece) => piece === position).length;
      return (operand.isOutput || !assigned) && (count === 1 || operand.pure);
    });
  }

  private inFrame(direct: boolean): Translated {
    const makesAddresses = this.instructions.some(({ name }) => MAKES_ADDRESS.test(name));
    const frame = new Frame(this.statement, this.operands, { direct, makesAddresses });
    const body: string[] = [];
    for (const item of this.template.statements) {
      if (item.kind === "open") frame.open();
      else if (item.kind === "close") frame.close();
      else if (item.kind === "declaration") frame.declare(item);
      else body.push(...this.translate(item, frame));
    }
    const statements = frame.enclose(body);
    return {
      ok: true,
      statements: statements.map(toPieces),
      comments: this.template.comments,
      headers: headersFor(statements.join("\n"), this.statement.nativeWarp),
      caveats: [...frame.caveats],
    };
  }

  private translate(instruction: Instruction, frame: Frame): string[] {
    this.progress.instruction = instruction.name;
    const step = new Step(instruction, frame);
    const translator = translatorFor(instruction.name);
    if (!translator) throw new Unsupported("HIP has no equivalent");
    const guard = instruction.guard && step.read(instruction.guard, PREDICATE);
    frame.guarded = guard !== undefined;
    translator(step);
    step.finish();
    if (!guard) return step.statements;
    const guarded = step.statements.join(" ");
    return [`if (${guard.text}) ${step.statements.length === 1 ? guarded : `{ ${guarded} }`}`];
  }
}
