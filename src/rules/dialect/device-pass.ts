import type { AnalysedFile } from "../../model/analysed-file.js";
import { sideOf } from "../../model/sides.js";
import { declaredKindAt } from "../../parse/declarators.js";
import type { Rule } from "../rule.js";
import { addSpecifiers, spacesIn } from "./execution-space.js";

export const devicePass: Rule = {
  id: "device-pass",
  severity: "note",
  summary: "Lets host code name a function that is __device__ only while device code is compiled",
  problem:
    "nvcc skips host functions in its device pass. clang checks them there too, and finds only the device " +
    "function.",
  advice: "Nothing to do.",
  example: {
    cuda: "#ifdef __CUDA_ARCH__\n__device__ int flip(int x);\n#else\n#define flip(x) (~(x))\n#endif",
    hip: "#ifdef __HIP_DEVICE_COMPILE__\n__host__ __device__ int flip(int x);\n#else\n#define flip(x) (~(x))\n#endif",
  },
  apply(file, out) {
    const { tokens, outline } = file;
    for (const definition of tokens.has("__CUDA_ARCH__") ? outline.functions() : []) {
      const branch = tokens.branchOf(definition.nameToken);
      const isSplit = branch?.chain.branches.some(({ opener }) => tokens.words(opener).includes("__CUDA_ARCH__"));
      if (!branch || !isSplit || spacesIn(file, definition.specifiers) !== "__device__") continue;
      const hasHostTwin = branch.chain.branches.some(
        (other) =>
          other !== branch && tokens.findWithin(definition.name, other).some((token) => isHostForm(file, token)),
      );
      if (hasHostTwin) out.edit(addSpecifiers(file, definition.first, "__host__"));
    }
  },
};

function isHostForm(file: AnalysedFile, token: number): boolean {
  const kind = declaredKindAt(file, token);
  return (
    kind === "macro" ||
    (kind === "function" && sideOf(file, token) === "host" && !!file.outline.functionDefinedAt(token))
  );
}
