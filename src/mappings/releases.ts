/** The oldest ROCm release that ports build on, and the one that they are for unless the user names another. */
export const OLDEST_ROCM = "6.4";

/** Negative where `a` is the older release. Patch levels add no names, so they do not count. */
export function compareReleases(a: string, b: string): number {
  const [[majorA = 0, minorA = 0], [majorB = 0, minorB = 0]] = [a.split(".").map(Number), b.split(".").map(Number)];
  return majorA - majorB || minorA - minorB;
}
