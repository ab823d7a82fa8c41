import type { Rule } from "../rule.js";
import { blockTranspose } from "./block-transpose.js";
import { hostSize } from "./host-size.js";
import { implicitSync } from "./implicit-sync.js";
import { nativeMask } from "./native-mask.js";
import { nativeWidth } from "./native-width.js";
import { spinLock } from "./spin-lock.js";
import { spinWait } from "./spin-wait.js";
import { splitSync } from "./split-sync.js";
import { unclearDialect } from "./unclear-dialect.js";

export const warpRules: Rule[] = [
  unclearDialect,
  hostSize,
  spinLock,
  spinWait,
  splitSync,
  implicitSync,
  nativeMask,
  nativeWidth,
  blockTranspose,
];
