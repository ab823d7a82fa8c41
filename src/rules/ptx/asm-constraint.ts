import { runsOnlyOnDevice } from "../../model/sides.js";
import { withoutComments } from "../../ptx/parse.js";
import { wrap } from "../../text/edits.js";
import type { Rule } from "../rule.js";
import { analysePtx } from "./analysis.js";
import { templateText } from "./asm-statement.js";

const NVIDIA_REGISTER = /^([=+]?&?)[fdlh]$/;

export const asmConstraint: Rule = {
  id: "asm-constraint",
  severity: "note",
  summary: "Gives the operands of an empty asm statement in device code a constraint that AMD's compiler knows",
  problem: 'An empty asm statement pins a value to a register. AMD\'s compiler rejects "f", "d", "l" and "h".',
  advice: "Check that the statement still helps: it was tuned for NVIDIA's compiler.",
  example: {
    cuda: 'asm volatile("" : "+f"(sum));',
    hip: 'asm volatile("" : HIPIFY_CONSTRAINT("+f", "+v")(sum));',
  },
  apply(file, out, options) {
    for (const asm of analysePtx(file, options).all) {
      if (withoutComments(templateText(asm, "?")).trim() !== "" || !file.branches.isLive(asm.first)) continue;
      if (!runsOnlyOnDevice(file, asm.first) && !(asm.macro && file.facts.isDeviceSource)) continue;
      for (const { constraint, constraintTokens } of asm.operands) {
        const access = NVIDIA_REGISTER.exec(constraint ?? "")?.[1];
        if (access === undefined) continue;
        out.edit(wrap(file.tokens.span(constraintTokens), "HIPIFY_CONSTRAINT(", `, "${access}v")`));
        out.needs("ptx.h", asm.first);
        out.report(constraintTokens, `the constraint "${constraint}" becomes "${access}v" on AMD`);
      }
    }
  },
};
