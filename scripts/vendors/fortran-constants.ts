// Writes mappings/fortran/constants.json: CUDA's number for each constant that a Fortran module may hold.
// usage: fortran-constants.ts CUDA_INCLUDE_FOLDER…
import { writeFileSync } from "../../src/files/system.js";
import { fortranModules } from "../../src/mappings/fortran.js";
import { loadTable } from "../../src/mappings/tables.js";
import { valuesOf } from "./probe.js";

const HEADERS = ["cuda_runtime.h", "cublas_v2.h", "cufft.h", "curand.h", "cusparse.h", "cusolverDn.h"];

const tables = new Set(Object.values(fortranModules()).flatMap((module) => module.tables));
const names = [...tables].flatMap((table) =>
  Object.entries(loadTable(table).names)
    .filter(
      ([name, { kind, hip }]) => hip && /^(?:constant|macro)$/.test(kind) && /^cu(?!.*(?:VERSION|_VER_))/i.test(name),
    )
    .map(([name]) => name),
);
const compiler = ["g++", ...process.argv.slice(2).map((folder) => `-I${folder}`)];
const values = [...valuesOf(compiler, HEADERS, names)].filter(([, value]) => Math.abs(value) < 2 ** 31);
const table = Object.fromEntries(values.sort(([a], [b]) => (a < b ? -1 : 1)));
writeFileSync(new URL("../../mappings/fortran/constants.json", import.meta.url), `${JSON.stringify(table, null, 2)}\n`);
console.log(`${values.length} of ${names.length} names have a number`);
