import type { FileFacts } from "../../facts/file-facts.js";
import { differences } from "../../mappings/differences.js";
import type { AnalysedFile } from "../../model/analysed-file.js";
import { ownerTypeOf } from "../../model/expression-types.js";
import { replace } from "../../text/edits.js";
import { joined } from "../../text/lists.js";
import type { Rule } from "../rule.js";

const typesByFile = new WeakMap<FileFacts, string[]>();

export const structField: Rule = {
  id: "struct-field",
  severity: "error",
  summary: "Renames the fields of CUDA's structs, and reports those that HIP lacks",
  problem: "HIP's struct has no field of this name.",
  advice: "Remove the use, or get the value another way.",
  apply(file, out) {
    const { tokens, names } = file;
    for (const type of typesWithOtherFields(file)) {
      const entry = names.get(type);
      for (const [field, target] of Object.entries({ ...absentFields(type), ...entry?.fields })) {
        for (const token of tokens.find(field).filter((one) => file.isCudaType(ownerTypeOf(file, one), [type]))) {
          out.unlessOwned(token, () => {
            if (target) out.edit(replace(tokens.span(token), target));
            else out.report(token, `${entry?.hip} has no field ${field}`, { subject: field });
          });
        }
      }
      for (const [field, [cuda, hip]] of Object.entries(differences().fields[type] ?? {})) {
        for (const token of hip === null ? [] : tokens.find(field)) {
          if (isTakenAsBytes(file, token) && file.isCudaType(ownerTypeOf(file, token), [type]))
            out.report(token, `${field} has ${cuda} bytes in CUDA and ${hip} in HIP`, {
              severity: "warning",
              advice: "Set or read its parts one by one.",
            });
        }
      }
    }
  },
};

/** Those that the surroundings spell, also by HIP's name in a header that was ported first. */
function typesWithOtherFields({ surroundings, names }: AnalysedFile): Set<string> {
  const found = surroundings.files.map((one) => {
    const types =
      typesByFile.get(one) ??
      joined(one.names.filter((name) => /^(?:cu|hip|mtgp)/i.test(name)).map(cudaSpellings)).filter(
        (name) => names.get(name)?.fields ?? differences().fields[name],
      );
    typesByFile.set(one, types);
    return types;
  });
  return new Set(joined(found));
}

function cudaSpellings(name: string): string[] {
  return name.startsWith("hip")
    ? ["cuda", "cu"].map((prefix) => name.replace("hip", prefix)).flatMap((one) => [one, one.replace(/_t$/, "")])
    : [name];
}

function absentFields(type: string): Record<string, null> {
  const fields = Object.entries(differences().fields[type] ?? {});
  return Object.fromEntries(fields.flatMap(([field, [, size]]) => (size === null ? [[field, null]] : [])));
}

function isTakenAsBytes({ tokens }: AnalysedFile, field: number): boolean {
  const callee = tokens.wordBefore(tokens.enclosing(field));
  return /^[,)]$/.test(tokens.wordAfter(field)) && /^(?:sizeof|mem(?:cpy|set|cmp|move)|f?(?:read|write))$/.test(callee);
}
