import type { InstructionSet, Translator } from "../step.js";
import { bitInstructions } from "./bits.js";
import { compareInstructions } from "./compare.js";
import { convertInstructions } from "./convert.js";
import { floatInstructions } from "./float.js";
import { halfInstructions } from "./half.js";
import { integerInstructions } from "./integer.js";
import { matrixInstructions } from "./matrix.js";
import { memoryInstructions } from "./memory.js";
import { moveInstructions } from "./move.js";
import { synchronizeInstructions } from "./synchronize.js";
import { videoInstructions } from "./video.js";
import { warpInstructions } from "./warp.js";

const anyType: InstructionSet = {
  ...bitInstructions,
  ...compareInstructions,
  ...convertInstructions,
  ...matrixInstructions,
  ...memoryInstructions,
  ...moveInstructions,
  ...synchronizeInstructions,
  ...videoInstructions,
  ...warpInstructions,
};

/** `add`, `min` and others are three instructions each, told apart by their type. */
function arithmeticFor(name: string): InstructionSet {
  if (/\.b?f16/.test(name)) return halfInstructions;
  return /\.f(?:32|64)/.test(name) ? floatInstructions : integerInstructions;
}

/** Takes an instruction's name with its modifiers. */
export function translatorFor(name: string): Translator | undefined {
  const opcode = name.split(".")[0] ?? "";
  return [anyType, arithmeticFor(name)].find((set) => Object.hasOwn(set, opcode))?.[opcode];
}
