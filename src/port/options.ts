import type { Backups } from "../files/in-place.js";
import { DEFAULT_OPTIONS, type TranslateOptions } from "../translate/options.js";

export interface PortOptions extends TranslateOptions {
  /** Folders that includes are looked for in first, from the current folder. */
  includeFolders: string[];
  /** The folder to write the port to. */
  output?: string;
  /** Rewrite the inputs. With neither this nor `output`, nothing is written. */
  inPlace: boolean;
  /** Work out what would be written, and write nothing. */
  dryRun: boolean;
  /** Globs from the project's root. What they leave out is copied untranslated. */
  include: string[];
  exclude: string[];
  /** A folder that the globs also start from. */
  globsFrom?: string;
  /** How many cores to use at most. The default is all of them, where that pays. */
  jobs?: number;
  /** Where present, of the sources only these files and what they include are translated. */
  units?: string[];
  /** Overwrite output files that were edited by hand. */
  force: boolean;
  backups: Backups;
  /** Keep each file's text before and after in the result. */
  keepText: boolean;
  /** Where the results for large projects are kept, so that a later run translates only what has changed. */
  cacheFolder?: string;
  onProgress?(done: number, total: number): void;
}

export const DEFAULT_PORT_OPTIONS: Readonly<PortOptions> = {
  ...DEFAULT_OPTIONS,
  inPlace: false,
  dryRun: false,
  include: [],
  exclude: [],
  force: false,
  backups: "auto",
  keepText: false,
};

/** The options that shape a port and are not at their defaults, as the command line writes them. */
export function settingsText(options: PortOptions): string {
  const { offloadArch, warp, rocm, roc, rename, launchMacro, include, exclude } = options;
  return [
    offloadArch.length > 0 && `--offload-arch ${offloadArch.join(",")}`,
    warp !== DEFAULT_OPTIONS.warp && `--warp ${warp}`,
    rocm !== DEFAULT_OPTIONS.rocm && `--rocm ${rocm}`,
    options.keepCuda && "--keep-cuda",
    roc && "--roc",
    rename && "--rename",
    launchMacro && "--hip-kernel-execution-syntax",
    options.mappings && "--mappings",
    ...include.map((glob) => `--include ${glob}`),
    ...exclude.map((glob) => `--exclude ${glob}`),
  ]
    .filter(Boolean)
    .join(" ");
}
