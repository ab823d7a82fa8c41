import { type BoundOperand, forOutput, outputsInterfere } from "./operands.js";
import { specialRegister } from "./special-registers.js";
import type { AsmStatement, Caveat } from "./statement.js";
import type { Declaration } from "./syntax.js";
import { Unsupported } from "./unsupported.js";
import { cast, isInteger, PREDICATE, sameBits, spell, type Type, typeOf, type Value } from "./values.js";

/** Generated locals start so, which keeps them clear of the names and macros in operand expressions. */
const PREFIX = "ptx_";

interface Local {
  name: string;
  type: Type;
  declared: boolean;
  read: boolean;
  written: boolean;
}

interface Scope {
  declarations: Declaration[];
  locals: Map<string, Local>;
}

/**
 * The registers of one asm statement. In a direct frame the operands' expressions stand in the C++ as they are. Otherwise
 * each operand is copied to a local first and each output copied back last, as the registers of an asm statement are.
 */
export class Frame {
  /** The instruction in hand has a guard, so its assignments cannot declare. */
  guarded = false;
  readonly caveats = new Set<Caveat>();
  private readonly scopes: Scope[] = [{ declarations: [], locals: new Map() }];
  private readonly names = new Set([`${PREFIX}carry`]);
  private readonly locals: Local[] = [];
  private readonly copies: Local[];
  private readonly zeroed: string[] = [];

  constructor(
    readonly statement: AsmStatement,
    private readonly operands: BoundOperand[],
    private readonly options: { direct: boolean; makesAddresses: boolean },
  ) {
    this.copies = options.direct ? [] : operands.map((operand, position) => this.copyOf(operand, position));
  }

  open(): void {
    this.scopes.push({ declarations: [], locals: new Map() });
  }

  close(): void {
    this.scopes.pop();
  }

  declare(declaration: Declaration): void {
    this.scopes.at(-1)?.declarations.push(declaration);
  }

  freshName(purpose: string): string {
    const stem = PREFIX + (purpose.match(/[A-Za-z\d]+/g)?.join("_") ?? "value");
    let name = stem;
    for (let count = 2; this.names.has(name); count++) name = `${stem}_${count}`;
    this.names.add(name);
    return name;
  }

  /** The `bool` that holds the carry flag. */
  carry(): string {
    if (this.statement.carry) return this.statement.carry;
    const declaration = `${spell(PREDICATE)} ${PREFIX}carry = false;`;
    if (!this.zeroed.includes(declaration)) this.zeroed.push(declaration);
    return `${PREFIX}carry`;
  }

  requireNarrowWarp(): void {
    if (!this.statement.nativeWarp) return;
    throw new Unsupported(
      "it works on 32 lanes, and --warp native asks for the hardware's width",
      "Use --warp 32, or HIP's __shfl, __ballot and __lanemask_lt with 64-bit masks.",
    );
  }

  read(name: string, selector?: string): Value {
    const operand = this.options.direct ? this.operand(name) : undefined;
    const local = operand ? undefined : this.local(name);
    if ((operand ?? local) && selector) throw new Unsupported(`the selector .${selector} is not translated`);
    if (operand) return operand.value;
    if (!local) return specialRegister(name, selector, this) ?? undeclared(name);
    this.startAtZero(local);
    local.read = true;
    return { text: local.name, type: local.type };
  }

  assign(name: string, value: Value): string {
    const operand = this.options.direct ? this.operand(name) : undefined;
    if (operand) return `${operand.target} = ${forOutput(operand, value, this.options.makesAddresses)};`;
    const local = this.local(name) ?? undeclared(name);
    if (this.guarded) this.startAtZero(local);
    const type = local.declared ? "" : `${spell(local.type)} `;
    local.declared = local.written = true;
    return `${type}${local.name} = ${sameBits(value, local.type).text};`;
  }

  /** The statements of all instructions, with what must come before and after them. */
  enclose(body: string[]): string[] {
    const before: string[] = [];
    const after: string[] = [];
    const interfere = outputsInterfere(this.operands);
    this.copies.forEach((copy, position) => {
      const operand = this.operands[position] as BoundOperand;
      let { target, value } = operand;
      if (operand.isOutput && (interfere || (operand.isInput && !operand.pure))) {
        target = this.freshName(`${copy.name.slice(PREFIX.length)} out`);
        before.push(`auto &${target} = ${value.text};`);
        value = { ...value, text: target };
      }
      if (operand.isInput) {
        const initial = isInteger(copy.type) && copy.type.bits === 64 ? cast(value, copy.type) : value;
        before.push(`${copy.written ? "" : "const "}${spell(copy.type)} ${copy.name} = ${initial.text};`);
      }
      if (operand.isOutput) {
        after.push(`${target} = ${forOutput(operand, this.read(`%${position}`), this.options.makesAddresses)};`);
      }
    });
    const unread = this.locals.filter((local) => !local.read).map((local) => `(void)${local.name};`);
    return [...before, ...this.zeroed, ...body, ...unread, ...after];
  }

  private copyOf({ source, value, isInput }: BoundOperand, position: number): Local {
    const isPlain = /^\*?[A-Za-z_][\w.[\]]{0,24}$/.test(source.expression.trim());
    const type = source.constraint === "n" ? { ...value.type, bits: 64 } : value.type;
    return this.newLocal(isPlain ? source.expression : String(position), type, isInput);
  }

  private newLocal(purpose: string, type: Type, declared: boolean): Local {
    const local = { name: this.freshName(purpose), type, declared, read: false, written: false };
    this.locals.push(local);
    return local;
  }

  /** PTX leaves a register undefined until it is written; C++ must not read such a variable. */
  private startAtZero(local: Local): void {
    if (!local.declared) this.zeroed.push(`${spell(local.type)} ${local.name} = 0;`);
    local.declared = true;
  }

  private operand(name: string): BoundOperand | undefined {
    return /^%\d+$/.test(name) ? this.operands[Number(name.slice(1))] : undefined;
  }

  private local(name: string): Local | undefined {
    if (/^%\d+$/.test(name)) return this.copies[Number(name.slice(1))];
    for (const scope of this.scopes.toReversed()) {
      const declaration = scope.declarations.find((candidate) => declares(candidate, name));
      if (!declaration) continue;
      const local = scope.locals.get(name) ?? this.newLocal(name, typeOf(declaration.type), false);
      scope.locals.set(name, local);
      return local;
    }
    return undefined;
  }
}

function declares(declaration: Declaration, register: string): boolean {
  return declaration.registers.some(({ name, count }) => {
    if (count === undefined) return name === register;
    const number = register.slice(name.length);
    return register.startsWith(name) && /^\d+$/.test(number) && Number(number) < count;
  });
}

function undeclared(name: string): never {
  throw new Unsupported(
    `${name} is not declared in this asm statement`,
    "Hold the value in a C++ variable and pass it as an operand, or join the asm statements that share it.",
  );
}
