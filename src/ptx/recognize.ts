// Tells PTX from the assembly of hosts and of AMD GPUs, without parsing either.

import { withoutComments } from "./parse.js";

const TYPE = String.raw`\.(?:[usb](?:8|16|32|64|128)|b?f16(?:x2)?|[us]16x2|t?f32|f64|pred)\b`;

/** PTX ends an instruction's name with its types. */
const TYPED = new RegExp(String.raw`^[a-z][\w.:]*?${TYPE}`);

/** So does ARM's vector unit, whose instructions start with `v` and name ARM's registers or have a single type. */
const ARM_VECTOR = new RegExp(String.raw`^(?:v(?!ote\.)\w+(?![\w.]*${TYPE}${TYPE})|vcvt\w*|vmov)\.`);

const UNTYPED = [
  /^\.(?:reg|pragma|shared|local|param)\b/,
  /^(?:trap|exit|brkpt)\s*;/,
  /^(?:membar\.(?:cta|gl|sys|proxy)|fence\.(?:sc|acq|release|cta|gpu|sys|cluster|proxy|mbarrier))/,
  /^(?:bar|barrier)\.(?:sync|arrive|red|warp|cta|cluster)/,
  /^(?:cp\.(?:async|reduce)|prefetchu?\.(?:global|local|tensormap|L[12])|bra\.uni|isspacep\.|elect\.sync)/,
  /^(?:wgmma|wmma|mma|tcgen05|mbarrier|griddepcontrol|discard|applypriority|tensormap)\./,
  /^pmevent\b/,
];

/** Each statement of the template from its first word on, past braces, a label and a guard. */
function statementHeads(template: string): string[] {
  return withoutComments(template)
    .split(/(?<=;)/)
    .map((statement) => statement.replace(/^[\s{}]*(?:[\w$%=]+:(?!:)\s*)?(?:@\s*!?\s*[%\w$]+\s+)?/, ""));
}

/** Whether the value of an asm statement's string is PTX. */
export function isPtx(template: string): boolean {
  if (/^\s*[{}]\s*$/.test(template)) return true;
  return statementHeads(template).some(
    (head) => (TYPED.test(head) && !ARM_VECTOR.test(head)) || UNTYPED.some((pattern) => pattern.test(head)),
  );
}

/** The names of the instructions, with their modifiers. Works on text that does not parse. */
export function instructionNames(template: string): string[] {
  return statementHeads(template).flatMap((head) => /^[a-z][\w.:]*/.exec(head)?.[0] ?? []);
}
