import type { Rule } from "../rule.js";
import { blasGeneration } from "./blas-generation.js";
import { configuredLaunch } from "./configured-launch.js";
import { namedSymbol } from "./named-symbol.js";
import { referenceLinkage } from "./reference-linkage.js";
import { surfaceReference } from "./surface-reference.js";
import { textureHardware } from "./texture-hardware.js";
import { textureObject } from "./texture-object.js";
import { textureSetting } from "./texture-setting.js";

export const legacyRules: Rule[] = [
  blasGeneration,
  configuredLaunch,
  namedSymbol,
  referenceLinkage,
  surfaceReference,
  textureHardware,
  textureObject,
  textureSetting,
];
