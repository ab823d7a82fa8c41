// What may be claimed of a port. Only a compiler that has taken it allows "nothing is left".

import type { PortResult, Verification } from "../port/result.js";
import { plural, printable } from "./findings.js";

export function verificationLine({ verification }: Pick<PortResult, "verification">): string[] {
  if (!verification) return [];
  const { passed, build, sources } = verification;
  if (build !== undefined) return [`The port ${passed ? "builds" : "does not build"} with: ${printable(build)}`];
  if (sources === 0) return ["No source was found to compile."];
  return [
    passed
      ? `hipcc compiles ${plural(sources, "source")}. To try the build files and the link too, add --build COMMAND.`
      : "The port does not compile.",
  ];
}

export function withoutFindings(verification: Verification | undefined): string {
  if (verification && !verification.passed) return "No finding names the cause: read the compiler's output.";
  if (verification?.build !== undefined) return "Nothing is left to do by hand.";
  if (verification?.sources) return "Nothing is left to do by hand in the sources.";
  return "Nothing was found to do by hand. No compiler has seen the port: add --verify to try it.";
}
