import fc from "fast-check";
import { expect, it } from "vitest";
import { translatePtx } from "../../src/ptx/translate.js";
import { holds } from "../helpers/properties.js";
import { FORMS } from "./forms.js";

const DEBRIS = ["", ...", ; { } [ ] | @ %9 - 0x 0b2 09 1e999 .pred .f32 _ constructor".split(" ")];
const operands = ["=r", "l", "f", "h", "n", "d"].map((constraint, at) => ({ constraint, expression: `v${at}` }));
const damage = fc.tuple(fc.nat(), fc.nat(1), fc.constantFrom(...DEBRIS));

it("translates or refuses damaged PTX, and never throws", () => {
  const forms = fc.array(fc.tuple(fc.constantFrom(...FORMS), damage), { minLength: 30, maxLength: 30 });
  holds(forms, (damaged) => {
    for (const [{ ptx }, [place, removed, debris]] of damaged) {
      const pieces = ptx.split(/(?=[ .,;])/);
      pieces.splice(place % pieces.length, removed, ` ${debris}`);
      const result = translatePtx({ template: pieces.join(""), operands });
      const said = result.ok ? result.statements.flat().join("") : result.reason;
      expect(said, pieces.join("")).not.toMatch(/undefined|\[object/);
    }
  });
});
