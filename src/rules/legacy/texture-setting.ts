import type { AnalysedFile } from "../../model/analysed-file.js";
import { skip } from "../../scan/lists.js";
import { groupedBy } from "../../text/lists.js";
import type { Rule } from "../rule.js";
import { findBinds } from "./binds.js";

const SETTINGS = ["normalized", "filterMode", "addressMode", "sRGB", "maxAnisotropy", "mipmapFilterMode"];

/** A place where a texture reference is bound, or one of its fields is assigned. */
interface Event {
  texture: string;
  token: number;
  /** The first token of the function around it. */
  owner?: number;
}

export const textureSetting: Rule = {
  id: "texture-setting",
  severity: "warning",
  summary: "Reports a texture reference whose settings change after it is bound",
  problem: "CUDA reads the settings at each launch. HIP reads them once, when it binds, so the change has no effect.",
  advice: "Set the field before the texture is bound, or bind it again after the change.",
  example: {
    cuda: "cudaBindTextureToArray(image, array);\nimage.normalized = true;",
    hip: "image.normalized = true;\nhipBindTextureToArray(image, array);",
  },
  apply(file, out) {
    const { tokens } = file;
    const binds = byTexture(findSampledBinds(file));
    if (binds.size === 0) return;
    const settings = findSettings(file).filter(({ texture }) => binds.has(texture));
    const settingsOf = byTexture(settings);
    const reported = new Set<string>();
    for (const { texture, token, owner } of settings) {
      const nearby = binds.get(texture)?.filter((bind) => bind.owner === owner) ?? [];
      if (nearby.some((bind) => bind.token > token) || reported.has(`${texture} ${owner}`)) continue;
      // A function that only sets a field is most often a set-up that runs first, unless another sets it too.
      const isSetElsewhere = settingsOf
        .get(texture)
        ?.some((other) => other.owner !== owner && tokens.word(other.token) === tokens.word(token));
      if (nearby.length === 0 && !isSetElsewhere) continue;
      reported.add(`${texture} ${owner}`);
      out.report(token, `${texture}.${tokens.word(token)} has no effect in HIP until ${texture} is bound again`);
    }
  },
};

function byTexture(events: Event[]): Map<string, Event[]> {
  return groupedBy(events, ({ texture }) => texture);
}

/** The settings mean nothing to linear memory, so cudaBindTexture is left out. */
function findSampledBinds(file: AnalysedFile): Event[] {
  return findBinds(file)
    .filter(({ call }) => call !== "cudaBindTexture")
    .map(({ reference, token }) => ({ texture: reference, token, owner: file.outline.functionAt(token)?.first }));
}

function findSettings({ tokens, outline }: AnalysedFile): Event[] {
  return tokens.findAny(SETTINGS).flatMap((token) => {
    const next = tokens.next(token);
    const isAssigned = tokens.word(tokens.word(next) === "[" ? skip(tokens, next) : next) === "=";
    if (!isAssigned || !tokens.isMember(token)) return [];
    return { texture: tokens.wordBefore(tokens.previous(token)), token, owner: outline.functionAt(token)?.first };
  });
}
