// A scanned file takes up to 50 times its size in memory, so very large ones are not scanned.

export const MEGABYTE = 2 ** 20;
export const LARGEST_SCANNED = 32 * MEGABYTE;

/** Errs towards yes. */
const MAY_BE_CUDA =
  /cuda|\b(?:cu|CU|nv|NV|nccl|npp)[a-zA-Z]*[A-Z_]\w|nvcc|cub\b|thrust|__(?!attribute__)[a-z]|<<<|Idx\b|warpSize/;

/** True for a table of data that is too large to scan, which needs no change. Throws for such a file with CUDA in it. */
export function isOversizedData(text: string): boolean {
  if (text.length <= LARGEST_SCANNED) return false;
  if (MAY_BE_CUDA.test(text))
    throw new RangeError(`it may hold CUDA and is larger than ${LARGEST_SCANNED / MEGABYTE} MB`);
  return true;
}
