// Compares each prototype of cublas.h with that of the function which support/ supplies for it.

import { join } from "node:path";
import { writeFileSync } from "../../src/files/system.js";
import { Names } from "../../src/mappings/tables.js";
import { inlinedText } from "../../src/translate/support-files.js";
import type { CType } from "../mappings/read/model.js";
import { formatType } from "../mappings/read/model.js";
import type { CudaRelease } from "../mappings/read/vendors.js";
import { readCuda } from "../mappings/read/vendors.js";
import { valuesOf } from "./probe.js";
import type { Installation } from "./tools.js";
import { inScratchFolder } from "./tools.js";

/** The names whose supplied function takes or returns other types. */
export function differingPrototypes(cuda: CudaRelease, { enter }: Installation): string[] {
  const declared = readCuda(cuda, ["cublas.h"], false);
  const names = Names.under(["legacy-cublas"]);
  const inHip = (type: CType): string => formatType({ ...type, base: names.get(type.base)?.hip ?? type.base });
  const questions = new Map<string, string>();
  for (const { name, file, signatures } of declared.values()) {
    const { hip, support } = names.get(name) ?? {};
    if (!file.endsWith("/cublas.h") || !signatures[0] || !support) continue;
    const { result, parameters } = signatures[0];
    const args = parameters.map(({ type }) => `std::declval<${inHip(type)}>()`);
    questions.set(name, `std::is_same_v<decltype(${hip}(${args.join(", ")})), ${inHip(result)}>`);
  }
  const answers = inScratchFolder((folder) => {
    writeFileSync(join(folder, "supplied.h"), inlinedText("legacy_cublas.h", new Set()));
    const hipcc = [...enter, "hipcc", "--offload-arch=gfx942", "--cuda-host-only", "-ferror-limit=0", `-I${folder}`];
    return valuesOf(hipcc, ["utility", "supplied.h"], [...questions.values()]);
  });
  console.log(`${questions.size} prototypes of the first cuBLAS API`);
  return [...questions].filter(([, question]) => answers.get(question) !== 1).map(([name]) => name);
}
