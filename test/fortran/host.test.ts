import { describe, expect, it } from "vitest";
import { ported, program } from "./ported.js";

const lines = (text: string) => text.split("\n").map((line) => line.trim());

describe("host code", () => {
  it.each([
    ["real, device, allocatable :: a(:,:)", "real, pointer, contiguous :: a(:,:) => null()"],
    ["real, allocatable :: h(:), a(:)\nattributes(managed) :: a", "real, allocatable :: h(:)"],
    ["real, device :: a(0:4)", "a(0:) => a"],
    ["real(8), device :: a(4)\na = 1", "call hipify_copy(a, real(1, kind=kind(a)))"],
    ["real, device :: a(4)\nif (a(1) > 0) print *, sum(a)", "if (hipify_host(a(1)) > 0) print *, hipify_sum(a)"],
    ["real, device, allocatable :: a(:)\nif (allocated(a)) deallocate(a)", "if (associated(a)) then"],
    ["real, device :: a(4)\ncall scale(a)", "call scale(a)"],
    ["call k<<<*, dim3(1,2,3), 0, s>>>()", "call k(hipify_chevrons(hipify_any, dim3(1,2,3), 0, s))"],
    ["real :: x\nx = z'3f800000'", "x = real(z'3f800000', kind(x))"],
    ["real :: x(2)\nx = [0.5, 1]", "x = [real(kind(0.5)) :: 0.5, 1]"],
  ])("%s", (body, wanted) => {
    const { text, errors } = ported(program(body));
    expect(errors).toEqual([]);
    expect(lines(text)).toContain(wanted);
  });

  it("keeps comments, line ends and the statements that it need not touch", () => {
    const { text } = ported(
      program("real, device :: a(4) ! on the GPU\nPRINT  *, &\n  1 ! as it was").replaceAll("\n", "\r\n"),
    );
    expect(text).toContain("! on the GPU\r\n");
    expect(text).toContain("PRINT  *, &\r\n  1 ! as it was\r\n");
    expect(text).not.toMatch(/[^\r]\n/);
  });

  it("leaves a build without the GPU what it had", () => {
    const { text } = ported(
      "subroutine s(h)\nreal :: h(4), a(4)\n!@cuf attributes(device) :: a\na = h\nend\n",
      "a.f90",
    );
    expect(text).toContain("\ncall hipify_copy(a, h)\n#else\na = h\n#endif\n");
  });

  it("writes out an included file that has to change, and leaves the file itself", () => {
    const files = { "copy.f90": "a = 0 ! cleared\n", "a.cuf": program("real, device :: a(4)\ninclude 'copy.f90'") };
    expect(ported(files["a.cuf"], "a.cuf", files).text).toMatch(
      /! include 'copy.f90'\n.*\n! cleared\ncall hipify_copy\(a,/,
    );
    expect(ported(files["copy.f90"], "copy.f90", files).text).toBe(files["copy.f90"]);
  });

  it("leads a project's own interface through CUDA's numbers", () => {
    const body =
      "interface\ninteger function make(g, kind) bind(C, name='curandCreateGenerator')\ninteger(8) :: g\ninteger, value :: kind\nend\nend interface";
    const { text, file } = ported(program(body));
    expect(text).toContain('name="hipify_c_curandCreateGenerator__ipi"');
    expect(file("hipify_support/fortran_curand.cpp")).toContain("stands_for(100, HIPRAND_RNG_PSEUDO_DEFAULT)");
  });

  it("leaves a project with no CUDA alone", () => {
    const text = "program p\nx = 1 ! <<< attributes(old) >>>\n  #ifdef A\n  x = z'1'\n  #endif\n!$acc kernels\nend\n";
    expect(ported(text, "a.f90")).toMatchObject({ text, errors: [], generated: [] });
  });
});

describe("what is not translated", () => {
  it.each([
    ["!$acc parallel loop", 3, /OpenACC/],
    ["use cutensor", 3, /module cutensor/],
    ["i = cudaMemcpy3D(p)", 3, /cudaMemcpy3D is not in/],
    ["real, device :: a(4)\ncommon /c/ a", 4, /common/],
    ["real, device :: a(4)\nread *, a", 4, /the host sets it/],
    ["real, device :: a(4)\nwhere (a > 0) a = 0", 4, /under a mask/],
    ["real, device :: a(4)\nreal :: h(2)\nh = a([1, 3])", 5, /array as a subscript/],
    ["real, device :: a(4)\n!$cuf kernel do\ndo i = 1, 4\ns = 2 * s\na(i) = s\nend do", 4, /carries a value/],
  ])("%s", (body, line, message) => {
    expect(ported(program(body)).errors).toContainEqual([line, expect.stringMatching(message)]);
  });

  it("stops the build at a loop that would now run on the host", () => {
    expect(ported(program("character :: c\n!$cuf kernel do\ndo i = 1, 4\nc = 'x'\nend do")).text).toContain("#error");
  });

  it("leaves a file that it cannot read whole, and names it", () => {
    const text = "module m\nreal, device :: a(4)\ncontains\nsubroutine s\nend module\n";
    expect(ported(text)).toMatchObject({ text, errors: [[5, expect.stringContaining("left whole")]] });
  });
});
