import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import table from "../../mappings/support/legacy-cublas.json";
import { describeWithHipcc, scratchFolder } from "../helpers/toolchain.js";
import { outputOf } from "./host/build.js";

const routines = Object.entries(table.names)
  .filter(([, target]) => typeof target === "string")
  .map(([name, target]) => ({ name: name.replace("cublas", ""), target }));

const trans = { N: "HIPBLAS_OP_N", T: "HIPBLAS_OP_T", C: "HIPBLAS_OP_C" };
const realTrans = { ...trans, C: "HIPBLAS_OP_T" };
const uplo = { U: "HIPBLAS_FILL_MODE_UPPER", L: "HIPBLAS_FILL_MODE_LOWER" };
const diag = { N: "HIPBLAS_DIAG_NON_UNIT", U: "HIPBLAS_DIAG_UNIT" };
const side = { L: "HIPBLAS_SIDE_LEFT", R: "HIPBLAS_SIDE_RIGHT" };

/** The option letters that each routine starts with, by the BLAS standard. */
const optionsByName = [
  [/^.gemm$/, [trans, trans]],
  [/^.g[eb]mv$/, [trans]],
  [/^.t[rbp][ms]v$/, [uplo, trans, diag]],
  [/^.tr[ms]m$/, [side, uplo, trans, diag]],
  [/^.(sy|he)mm$/, [side, uplo]],
  [/^[SD]syr2?k$/, [uplo, realTrans]],
  [/^.(sy|he)r2?k$/, [uplo, trans]],
  [/^.(s[ybp]|h[ebp])(mv|r2?)$/, [uplo]],
];

function callsOf({ name, target }) {
  const options = optionsByName.find(([pattern]) => pattern.test(name))?.[1] ?? [];
  return [0, 1, 2].flatMap((round) => {
    const letters = options.map((option, at) => Object.keys(option)[(round + at) % Object.keys(option).length]);
    const values = letters.map((letter, at) => options[at][letter]).join(", ");
    const spellings = [letters.join(""), letters.join("").toLowerCase()];
    return spellings.map((spelling) => `checkRoutine("${name}", ${target}, "${spelling}", {${values}});`);
  });
}

describeWithHipcc("the first cuBLAS API", () => {
  test("gives the right values from C and C++ units that share one handle and one error", () => {
    expect(outputOf(["blas_values.c", "blas_other_unit.cpp", "blas_stand_in.cpp"])).toBe("done\n");
  });

  test("hands every argument of every routine to the hipBLAS routine of the same name", () => {
    expect(routines).toHaveLength(150);
    const folder = scratchFolder();
    const recorders = routines.map(
      ({ name }) => `#undef hipblas${name}\n#define hipblas${name}(...) record("${name}", __VA_ARGS__)\n`,
    );
    writeFileSync(join(folder, "recorders.h"), recorders.join(""));
    writeFileSync(join(folder, "routines.h"), [...new Set(routines.flatMap(callsOf))].join("\n"));
    expect(outputOf(["blas_forwarding.cpp"], { folder, standard: "c++17" })).toBe("done\n");
  });
});
