import type { AnalysedFile } from "../../model/analysed-file.js";
import type { Severity } from "../../text/findings.js";
import type { Rule } from "../rule.js";

/** Something about textures that some AMD GPUs lack. */
interface Gap {
  /** The CUDA names that run into it. */
  names: RegExp;
  /** It takes one of these in the same file, too. */
  besides?: RegExp;
  gpus: RegExp;
  /** The severity where the port is for such a GPU. */
  severity: Severity;
  effect: string;
  advice: string;
}

const GAPS: Gap[] = [
  {
    names:
      /^(?:tex(?:1D(?!fetch)|2D|3D|Cubemap)\w*|surf\w+(?:read|write)|cudaMalloc\w*Array|cudaBindTexture\w+|cuda(?:GetTextureObject\w+|GetTextureAlignmentOffset)|cu(?:TexRefSet\w+|TexObjectCreate|Array(?:3D)?Create\w*))$/,
    gpus: /^gfx9(?:4|5|-4)/,
    severity: "error",
    effect: "needs texture units, which gfx942 and gfx950 (MI300, MI350) lack: it does not build or run there",
    advice: "Keep the data in ordinary memory, and clamp and interpolate in the kernel. tex1Dfetch works everywhere.",
  },
  {
    names: /^tex(?:[123]D|Cubemap)\w*(?:Lod|Grad|gather)$/,
    gpus: /^gfx90a/,
    severity: "error",
    effect: "has no instruction on gfx90a (MI200): hipcc accepts it and silently drops the code that reaches it",
    advice: "Use plain tex2D or tex3D: one texture for each mipmap level, and four point samples for a gather.",
  },
  {
    names: /^texCubemap(?:Layered)?Grad$/,
    gpus: /^gfx/,
    severity: "error",
    effect: "compiles on ROCm 6.4 and always gives zero",
    advice: "Compute the mipmap level from the gradients, and use texCubemapLod.",
  },
  {
    names: /^cudaFilterModeLinear$/,
    besides: /^(?:tex3D|tex[12]DLayered|cudaMalloc3DArray|cudaBindTexture2D|cudaResourceTypePitch2D)$/,
    gpus: /^gfx90a/,
    severity: "warning",
    effect: "is refused at run time on gfx90a (MI200) for a 3D, layered or pitched texture",
    advice: "Sample such a texture with point filtering, and interpolate in the kernel.",
  },
];

const IN_ANY_GAP = new RegExp(GAPS.map(({ names }) => names.source).join("|"));

export const textureHardware: Rule = {
  id: "texture-hardware",
  severity: "warning",
  summary: "Reports texture and surface operations that AMD's data-centre GPUs lack",
  problem: "gfx942 and gfx950 have no texture units. gfx90a has no mipmap, gradient or gather instructions.",
  advice: "Read ordinary memory instead, or name the GPUs with --offload-arch to hear only of their gaps.",
  example: { cuda: "tex2D<float>(image, x, y)", hip: "image[min(y, height - 1) * pitch + min(x, width - 1)]" },
  apply(file, out, options) {
    const uses = file.referencesWhere((_, name) => IN_ANY_GAP.test(name));
    for (const gap of GAPS) {
      // The remedy is a change of design, so once a file is enough.
      const use = uses.find(({ name, first }) => gap.names.test(name) && file.branches.isLive(first));
      if (!use || !hasCompanion(file, gap)) continue;
      const severity = severityFor(gap, options.offloadArch);
      out.report(use, `${use.name} ${gap.effect}`, { severity, advice: gap.advice });
    }
  },
};

function hasCompanion({ references }: AnalysedFile, { besides }: Gap): boolean {
  return !besides || references.some(({ name }) => besides.test(name));
}

function severityFor({ gpus, severity }: Gap, targets: string[]): Severity {
  if (targets.some((target) => gpus.test(target))) return severity;
  return targets.length > 0 && targets.every((target) => target.startsWith("gfx")) ? "note" : "warning";
}
