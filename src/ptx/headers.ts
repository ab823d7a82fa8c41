/** The files of support/ that generated C++ needs. */
export function headersFor(code: string): string[] {
  return code.includes("hipify::ptx::") ? ["ptx.h"] : [];
}
