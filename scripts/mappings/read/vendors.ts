// Runs the preprocessors over the vendors' headers.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { readDeclarations } from "./declarations.js";
import type { Declarations } from "./model.js";

/** One CUDA toolkit, with the folders of the libraries that ship apart from it. */
export interface CudaRelease {
  version: string;
  folders: string[];
}

/** The newest architecture shows the most device functions. */
const AS_NVCC = [
  "-D__CUDACC__",
  "-D__NVCC__",
  "-D__CUDA_ARCH__=900",
  "-D__CUDA_ARCH_LIST__=900",
  "-D__NV_NO_HOST_COMPILER_CHECK",
];

/** The interop headers include these. Only their presence matters, so empty files stand in for them. */
const GRAPHICS_HEADERS = ["GL/gl.h", "EGL/egl.h", "EGL/eglext.h", "vdpau/vdpau.h"];

export function preprocess([compiler = "", ...first]: string[], flags: string[], headers: string[]): string {
  const folder = mkdtempSync(join(tmpdir(), "hipify-derive-"));
  try {
    const unit = join(folder, "unit.cpp");
    writeFileSync(unit, headers.map((header) => `#include <${header}>\n`).join(""));
    for (const header of GRAPHICS_HEADERS) {
      mkdirSync(dirname(join(folder, header)), { recursive: true });
      writeFileSync(join(folder, header), "");
    }
    const args = [...first, "-std=c++17", "-E", "-dD", "-w", `-I${folder}`, ...flags, unit];
    const done = spawnSync(compiler, args, { encoding: "utf8", maxBuffer: 1 << 30 });
    if (done.status !== 0) throw new Error(`${compiler} could not read ${headers[0]}: ${done.error ?? done.stderr}`);
    return done.stdout;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function readCuda({ version, folders }: CudaRelease, headers: string[], asDeviceCode: boolean): Declarations {
  const present = headers.filter((header) => folders.some((folder) => existsSync(join(folder, header))));
  if (present.length === 0) return new Map();
  const [major, minor] = version.split(".");
  const nvcc = [...AS_NVCC, `-D__CUDACC_VER_MAJOR__=${major}`, `-D__CUDACC_VER_MINOR__=${minor}`];
  const flags = [...folders.map((folder) => `-I${folder}`), ...(asDeviceCode ? nvcc : [])];
  const text = preprocess([process.env.CXX ?? "c++"], flags, present);
  return readDeclarations(text, (file) => folders.some((folder) => file.startsWith(folder)));
}

/** Includes the device functions that come with clang itself. */
export function readRocm(folder: string, headers: string[], defines: string[]): Declarations {
  // A folder that holds the C library too is the compiler's own, and must keep its place in the search.
  const search = existsSync(join(folder, "stdio.h")) ? [] : [`-I${folder}`];
  const flags = ["--offload-arch=gfx942", "--cuda-host-only", ...search, ...defines.map((name) => `-D${name}`)];
  const present = headers.filter((header) => existsSync(join(folder, header)));
  const text = preprocess([process.env.HIPCC ?? "hipcc"], flags, present);
  return readDeclarations(text, (file) => /\/(hip|roc|miopen|rccl|thrust)[\w-]*\/|__clang_(hip|cuda)/.test(file));
}

/** What the C library declares, which is not CUDA's even where CUDA's headers repeat it. */
export function readCLibrary(): Declarations {
  const headers = ["math.h", "stdlib.h", "stdio.h", "string.h", "time.h", "assert.h"];
  return readDeclarations(preprocess([process.env.CXX ?? "c++"], [], headers), () => true);
}
