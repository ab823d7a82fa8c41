// Which file of support/ defines each name that generated C++ uses. The first match holds.

import { picked } from "../text/lists.js";

const HELPER = /(?<=\bhipify::)(?:ptx::)?\w+/g;
const HEADERS: [RegExp, string][] = [
  [/^ptx::matrix_/, "ptx_matrix.h"],
  [/^pipeline_/, "pipeline.h"],
  [/^ptx::b?f16/, "ptx_half.h"],
  [
    /^ptx::(?:\w+_approx|testp_|\w*ordered|flush_|\w+_ftz|saturate_unit|m\w+mum_|to_integer|rounded|r[zmp]$)/,
    "ptx_float.h",
  ],
  [/^ptx::(?:load|store|v[24]$|pointer_to|prefetch)/, "ptx_memory.h"],
  [/^ptx::(?:shfl_|thread_|warp_|smid|globaltimer)/, "ptx_thread.h"],
  [/^ptx::/, "ptx.h"],
  [/^(?:lane|activemask|syncwarp|\w+_sync$)/, "warp.h"],
  [/_rn$/, "arithmetic.h"],
  [/_r[zdu]$/, "rounding.h"],
  [/^(?:v|dp[24]a)/, "packed.h"],
  [/^(?:trap|brkpt|nanosleep|cvta_|is[A-Z])/, "execution.h"],
];

export function headersFor(code: string, nativeWarp = false): string[] {
  const headers = new Set(
    picked(code.match(HELPER) ?? [], (name) => HEADERS.find(([pattern]) => pattern.test(name))?.[1]),
  );
  return [...headers].map((header) => (nativeWarp && header === "warp.h" ? "warp_native.h" : header));
}
