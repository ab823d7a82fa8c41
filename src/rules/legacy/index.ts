import type { Rule } from "../rule.js";
import { blasGeneration } from "./blas-generation.js";
import { namedSymbol } from "./named-symbol.js";
import { referenceLinkage } from "./reference-linkage.js";
import { setupArgument } from "./setup-argument.js";
import { surfaceReference } from "./surface-reference.js";
import { textureHandle } from "./texture-handle.js";
import { textureHardware } from "./texture-hardware.js";
import { textureObject } from "./texture-object.js";
import { textureSetting } from "./texture-setting.js";

export const legacyRules: Rule[] = [
  blasGeneration,
  namedSymbol,
  referenceLinkage,
  setupArgument,
  surfaceReference,
  textureHandle,
  textureHardware,
  textureObject,
  textureSetting,
];
