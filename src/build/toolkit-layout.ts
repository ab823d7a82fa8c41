// Which paths lie in the CUDA toolkit, and what ROCm has in their place.
import { posix } from "node:path";
import { libraryMapping } from "../mappings/build-tables.js";
import { headerMapping } from "../mappings/headers.js";

/** The variables that modules and installers set to the toolkit's folder. */
export const TOOLKIT_VARIABLE =
  /^(?:CUDA_?(?:HOME|PATH|ROOT|DIR|INSTALL_PATH|TOOLKIT_ROOT_DIR|TOOLKIT_PATH)|CUDATOOLKIT_HOME|EBROOTCUDA)$/;
export const LIBRARY_FILE = /\blib([\w-]+)\.(?:so(?:\.\d+)*|a)(?![\w.])/;

const NAMED_CUDA =
  /^((?:\/[\w.+-]+)*?)\/(?:cuda|CUDA|cudatoolkit|cuda-toolkit)([-_/]?v?(?:\d[\d.]*\*?|\$[({]\w+[)}]|\$\w+)|-?\*)?(?=\/|$)/;
const INSTALL_FOLDER =
  /^\/(?:usr(?:\/local|\/lib)?|opt|(?:opt|Developer)\/(?:nvidia|NVIDIA).*|(?:.*\/)?(?:apps?|appl|sw|software|packages|modules))$/;
const LIBRARIES = /^(?:targets\/[^/]+\/)?lib(?:64|\$[({]?\w+[)}]?)?(?:\/(?:x64|stubs))?(?:\/|$)/;
const HEADERS = /^(?:targets\/[^/]+\/)?include(?:\/|$)/;

/** What follows the toolkit's folder in an absolute path. Undefined for a folder that is merely called cuda. */
export function belowToolkit(path: string): string | undefined {
  const [folder, parent = "", version] = NAMED_CUDA.exec(path) ?? [];
  if (!folder) return undefined;
  const below = joinBelow("", path.slice(folder.length));
  const hasRelease = /\d\.\d/.test(version ?? "") && !/^\/(?:var\/)?tmp\b/.test(parent);
  return INSTALL_FOLDER.test(parent) || hasRelease || /^(?:bin\/nvcc|lib64)\b/.test(below) ? below : undefined;
}

/** The toolkit's folder itself is the empty path. */
export function joinBelow(below: string, more: string): string {
  return posix.normalize(`./${below}${more}`).replace(/\/$/, "").replace(/^\.$/, "");
}

export interface RocmPath {
  /** ROCm's libraries are not in the same subfolder on every system. */
  from: "root" | "libraries";
  /** Empty, or starting with a slash. */
  rest: string;
}

/** Undefined where ROCm has nothing that does the same. */
export function rocmPathOf(below: string): RocmPath | undefined {
  if (below === "" || below === "bin") return { from: "root", rest: below && "/bin" };
  if (below === "bin/nvcc") return { from: "root", rest: "/bin/hipcc" };
  if (HEADERS.test(below)) {
    const header = below.replace(HEADERS, "");
    const hip = header && headerMapping(header)?.hip;
    return hip === undefined ? undefined : { from: "root", rest: `/include${hip && `/${hip}`}` };
  }
  if (!LIBRARIES.test(below)) return undefined;
  const file = below.replace(LIBRARIES, "");
  const hip = file && rocmLibraryFile(file);
  return hip === undefined ? undefined : { from: "libraries", rest: hip && `/${hip}` };
}

export function rocmLibraryFile(file: string): string | undefined {
  const [whole, name = ""] = LIBRARY_FILE.exec(file) ?? [];
  const hip = whole === file.replace(/\*$/, "") ? libraryMapping(name)?.hip : undefined;
  return hip ? `lib${hip}.so` : undefined;
}
