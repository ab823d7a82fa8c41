import fc from "fast-check";
import { expect, it } from "vitest";
import { holds } from "../helpers/properties.js";
import { ported, TOUR } from "./ported.js";

const PIECES = [
  "",
  "(",
  ")",
  "'",
  "&\n",
  "\n",
  ";",
  "<<<",
  ">>>",
  "%",
  "::",
  "=",
  ",",
  "end\n",
  "\n#else\n",
  "\n#ifdef A\n",
  "\n!@cuf ",
  "\n!$cuf kernel do\n",
  "\n10 ",
];
const damage = fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom(...PIECES));

it("ports or reports a damaged source, and never fails itself", () => {
  holds(
    fc.tuple(fc.constantFrom("tour.cuf", "state.cuf", "old.f"), fc.array(damage, { minLength: 1, maxLength: 4 })),
    ([path, damages]) => {
      let text = TOUR[path];
      for (const [place, length, piece] of damages)
        text = text.slice(0, place % text.length) + piece + text.slice((place % text.length) + length);
      expect(ported(text, path, TOUR).findings.filter(({ rule }) => rule === "edit-conflict")).toEqual([]);
    },
  );
});
