// The flags of hipify-perl and hipify-clang, and what each means here.

/** What the peers' flags ask for that hipify-ts has no flag of its own for. */
export interface PeerRequest {
  peer?: Peer;
  /** Back up every file, as hipify-perl does, whatever git holds. */
  inPlace?: boolean;
  noOutput?: boolean;
  quiet?: boolean;
  outputFolder?: string;
  allowedNames: string[];
  excludedFiles: string[];
  excludedFolders: string[];
  defines: string[];
  onlyActiveBranches?: boolean;
  allBranches?: boolean;
  remarks: string[];
}

export type Peer = "perl" | "clang";

export interface PeerFlag {
  takesValue?: boolean;
  /** hipify-perl has it, and so takes it in any case and by any unique start. */
  isPerls?: boolean;
  /** hipify-ts's own flags, which the value follows. */
  becomes?: string[];
  apply?(request: PeerRequest, value: string): void;
  /** Why it is refused. */
  refusal?: string;
}

const list = (value: string): string[] => value.split(",").filter(Boolean);
const sets =
  (key: "inPlace" | "noOutput" | "quiet" | "onlyActiveBranches" | "allBranches"): PeerFlag["apply"] =>
  (request) => {
    request[key] = true;
  };
const each = (names: string, flag: PeerFlag): [string, PeerFlag][] => names.split(" ").map((name) => [name, flag]);

export const PEER_FLAGS: ReadonlyMap<string, PeerFlag> = new Map([
  ...Object.entries<PeerFlag>({
    o: { isPerls: true, takesValue: true, becomes: ["--output"] },
    inplace: { isPerls: true, apply: sets("inPlace") },
    "print-stats": { isPerls: true, becomes: ["--print-stats"] },
    "quiet-warnings": { isPerls: true, apply: sets("quiet") },
    examine: { isPerls: true, becomes: ["--print-stats"], apply: sets("noOutput") },
    "no-output": { isPerls: true, apply: sets("noOutput") },
    roc: { isPerls: true, becomes: ["--roc"] },
    "hip-kernel-execution-syntax": { isPerls: true, becomes: ["--hip-kernel-execution-syntax"] },
    whitelist: {
      isPerls: true,
      takesValue: true,
      apply: (request, value) => request.allowedNames.push(...list(value)),
    },
    "exclude-files": {
      isPerls: true,
      takesValue: true,
      apply: (request, value) => request.excludedFiles.push(...list(value)),
    },
    "exclude-dirs": {
      isPerls: true,
      takesValue: true,
      apply: (request, value) => request.excludedFolders.push(...list(value)),
    },
    version: { isPerls: true, becomes: ["--version"] },
    help: { isPerls: true, becomes: ["--help"] },
    "o-dir": { takesValue: true, apply: (request, value) => Object.assign(request, { outputFolder: value }) },
    "print-stats-csv": { becomes: ["--print-stats-csv"] },
    "o-stats": { takesValue: true, becomes: ["--o-stats"] },
    I: { takesValue: true, becomes: ["--include-dir"] },
    D: { takesValue: true, apply: (request, value) => request.defines.push(value) },
    p: { takesValue: true, becomes: ["-p"] },
    v: { becomes: ["--notes"] },
    amap: { apply: sets("allBranches") },
    hipdnn: {
      apply: (request) => request.remarks.push("ROCm no longer has the old hipDNN, so cuDNN is ported to MIOpen"),
    },
    versions: { becomes: ["--version"] },
    "custom-map-json": { takesValue: true, becomes: ["--mappings"] },
  }),
  // Every name is always mapped, cuDNN always goes to MIOpen, and launches stay unless the other flag is given.
  ...each("experimental miopen cuda-kernel-execution-syntax", { isPerls: true }),
  ...each("default-preprocessor skip-excluded-preprocessor-conditional-blocks", { apply: sets("onlyActiveBranches") }),
  ...each("help-list help-hidden help-list-hidden", { becomes: ["--help"] }),
  ...each("no-backup save-temps no-undocumented-features no-warnings-on-undocumented-features", {}),
  ...each("cuda-path clang-resource-directory cuda-gpu-arch extra-arg extra-arg-before temp-dir", { takesValue: true }),
  ...each("md csv doc-format doc-roc", { refusal: "writes HIPIFY's own documentation; see docs/supported-apis.md" }),
  ...each("perl python o-hipify-perl-dir o-python-map-dir", { refusal: "generates HIPIFY's own scripts" }),
]);
