// PyTorch translates an extension's sources itself, so a port leaves the renames to it.
import { posix } from "node:path";
import type { ProjectFiles } from "../../facts/include-resolver.js";

export const USES_TORCH = /\bCUDAExtension\b/;

/** Who builds a folder's sources: `both` where a Makefile or CMake builds CUDA beside PyTorch. */
type Builder = "pytorch" | "both" | "other";

export class PytorchExtensions {
  private readonly builders = new Map<string, Builder>();

  constructor(private readonly files: ProjectFiles) {}

  builderOf(path: string): Builder {
    return this.builderIn(posix.dirname(path));
  }

  private builderIn(folder: string): Builder {
    let builder = this.builders.get(folder);
    if (!builder) {
      const has = (name: string, sign: RegExp): boolean => sign.test(this.files.read(posix.join(folder, name)) ?? "");
      const parent = posix.dirname(folder);
      builder = has("setup.py", USES_TORCH) ? "pytorch" : parent === folder ? "other" : this.builderIn(parent);
      if (builder === "pytorch" && (has("Makefile", /\bnvcc\b/) || has("CMakeLists.txt", /\bCUDA\b/))) builder = "both";
      this.builders.set(folder, builder);
    }
    return builder;
  }
}
