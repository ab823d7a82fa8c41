import { expect, it } from "vitest";
import { translatePtx } from "../../src/ptx/translate.js";
import { FORMS } from "./forms.js";

const DEBRIS = [
  "",
  ",",
  ";",
  "{",
  "}",
  "[",
  "]",
  "|",
  "@",
  "%9",
  "-",
  "0x",
  "0b2",
  "09",
  "1e999",
  ".pred",
  ".f32",
  "_",
  "constructor",
];
const operands = ["=r", "l", "f", "h", "n", "d"].map((constraint, at) => ({ constraint, expression: `v${at}` }));

it("translates or refuses damaged PTX, and never throws", () => {
  let seed = 1;
  const below = (limit: number): number => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  for (const { ptx } of FORMS) {
    for (let round = 0; round < 8; round++) {
      const pieces = ptx.split(/(?=[ .,;])/);
      pieces.splice(below(pieces.length), below(2), ` ${DEBRIS[below(DEBRIS.length)]}`);
      const result = translatePtx({ template: pieces.join(""), operands });
      const said = result.ok ? result.statements.flat().join("") : result.reason;
      expect(said, pieces.join("")).not.toMatch(/undefined|\[object/);
    }
  }
});
