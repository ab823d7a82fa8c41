// Fills the module hipify_fortran with the procedures that differ only in type and rank.
import { readPackageFile } from "../../package-root.js";
import { groupedBy } from "../../text/lists.js";
import { MOST_KERNEL_ARGUMENTS } from "../device/signatures.js";
import { sourceLines } from "../syntax/source-lines.js";

const NUMBERS = ["integer(4)", "integer(8)", "real(4)", "real(8)"];
const TYPES = [...NUMBERS, "integer(1)", "integer(2)", "complex(4)", "complex(8)", "logical(1)", "logical(4)"];
const RANKS = [0, 1, 2, 3, 4, 5, 6, 7];
/** In the order of hipify_reduce, each with the result for an empty array. */
const REDUCTIONS = { sum: "0", maxval: "-huge(value)", minval: "huge(value)" };

/** A Fortran file of support/, with lines in the place of each `! @NAME@`. */
export function filledSource(name: string, parts: Record<string, string[]>): string {
  return readPackageFile(`support/fortran-host/${name}`).replace(
    /^( *)! @(\w+)@$/gm,
    (_, indent: string, part: string) =>
      sourceLines(parts[part] ?? [], indent, { isFixed: false, width: 0 }).join("\n"),
  );
}

export function runtimeText(): string {
  const dummies = Array.from({ length: MOST_KERNEL_ARGUMENTS }, (_, index) => `a${index + 1}`).join(", ");
  const suffix = (type: string): string => type.replace(/\W/g, "");
  const readers = TYPES.flatMap((type) =>
    RANKS.map((rank) => {
      const name = `host_${suffix(type)}_${rank}`;
      const shape = rank > 0 ? `(${Array(rank).fill(":")})` : "";
      const sizes = RANKS.slice(1, rank + 1).map((dimension) => `size(array, ${dimension}, 8)`);
      const result =
        rank > 0
          ? [`  ${type}, allocatable :: value${shape}`, `  allocate(value(${sizes.join(", ")}))`]
          : [`  ${type} :: value`];
      return {
        generic: "host",
        name,
        lines: [
          `pure function ${name}(array) result(value)`,
          `  ${type}, intent(in) :: array${shape}`,
          ...result,
          "  call hipify_copy(value, array)",
          "end function",
        ],
      };
    }),
  );
  const reducers = Object.entries(REDUCTIONS).flatMap(([generic, empty], operation) =>
    NUMBERS.map((type) => {
      const name = `${generic}_${suffix(type)}`;
      return {
        generic,
        name,
        lines: [
          `pure ${type} function ${name}(array, stream) result(value)`,
          `  ${type}, intent(in) :: array(..)`,
          "  type(*), dimension(..), intent(in), optional :: stream",
          `  value = ${empty}`,
          `  call hipify_reduce(${operation}_4, array, value, stream)`,
          "end function",
        ],
      };
    }),
  );
  const procedures = [...readers, ...reducers];
  const declarations = [
    "  type(hipify_sizes), intent(in) :: chevrons",
    `  type(*), dimension(..), optional :: ${dummies}`,
  ];
  const launcher = [
    `subroutine hipify_launch(name, chevrons, ${dummies})`,
    "  character(*), intent(in) :: name",
    ...declarations,
    `  call launch_in_c(name, chevrons, ${dummies})`,
    "end subroutine",
  ];
  return filledSource("fortran_hipify.f90", {
    LAUNCH: [
      `subroutine launch_in_c(name, chevrons, ${dummies}) bind(C, name="hipify_launch")`,
      "  import",
      "  type(*), dimension(..) :: name",
      ...declarations,
      "end subroutine",
    ],
    GENERICS: [...groupedBy(procedures, ({ generic }) => generic)].flatMap(([generic, all]) => [
      `interface hipify_${generic}`,
      `  module procedure ${all.map(({ name }) => name).join(", ")}`,
      "end interface",
    ]),
    PROCEDURES: [...launcher, ...procedures.flatMap(({ lines }) => lines)],
  });
}
