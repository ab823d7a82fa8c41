// Seeded Fortran functions of expressions and loops, and a program that runs each on the host and in a kernel.
import fc from "fast-check";

const pick = (...texts: string[]) => fc.constantFrom(...texts);
const filled = (forms: string[], ...parts: fc.Arbitrary<string>[]) =>
  fc
    .tuple(pick(...forms), ...parts)
    .map(([form, ...values]) => form.replace(/[A-D]/g, (letter) => values["ABCD".indexOf(letter)]));
const depth = { maxDepth: 3, depthIdentifier: "fortran" };

// Every form keeps its value small and defined, since Fortran says nothing of an overflow.
const { integer, real, logical } = fc.letrec<Record<string, string>>((tie) => ({
  integer: fc.oneof(
    depth,
    pick(
      "i",
      "j",
      "k",
      "3",
      "(-7)",
      "v(-1)",
      "m(2, 0)",
      "size(m, 2)",
      "lbound(v, 1)",
      "sum(v(0:2:2))",
      "maxval(m(:, 1))",
    ),
    filled(
      [
        "A + B",
        "A - (B)",
        "mod((A) * (B), 31)",
        "(A) / (abs(B) + 1)",
        "mod(A, abs(B) + 2)",
        "modulo(A, -abs(B) - 2)",
        "(-mod(A, 5) ** 2)",
        "2 ** mod(B, 4)",
        "sign(A, B)",
        "max(A, B, -2)",
        "dim(A, B)",
        "iand(A, B)",
        "ieor(A, not(B))",
        "ishft(iand(A, 63), mod(B, 3))",
        "v(modulo(A, 4) - 1)",
        "merge(A, B, C)",
        "popcnt(A)",
        "ibits(A, 1, 3)",
        "nint((A) / 2.0)",
        "floor((A) / 4d0)",
        "int((A) * 0.75)",
        "ceiling((B) / 8.0)",
      ],
      tie("integer"),
      tie("integer"),
      tie("logical"),
    ),
  ),
  real: fc.oneof(
    depth,
    pick("x", "y", "0.1", "0.1d0", "1e-1_8", "(-2.5)", "real(i, 8)", "1 / 3 * x"),
    filled(
      [
        "A + B",
        "A - (B)",
        "(A) * (C) / 16",
        "(A) / (abs(B) + 1)",
        "(-(A) ** 2 / 64)",
        "(abs(A) + 1d0) ** (-2)",
        "sqrt(abs(dble(A)))",
        "sin(dble(A))",
        "exp(-abs(dble(A)))",
        "max(dble(A), dble(B))",
        "atan2(dble(A), abs(B) + 1d0)",
        "(abs(A) + 1d0) ** 0.5",
        "mod((C) / 4d0, 0.75d0)",
        "modulo((C) / 4d0, 1.5d0)",
        "merge(dble(A), dble(B), D)",
        "aimag(cmplx(A, B, 8) * (0, 1))",
        "anint((C) / 2d0)",
      ],
      tie("real"),
      tie("real"),
      tie("integer"),
      tie("logical"),
    ),
  ),
  logical: fc.oneof(
    depth,
    pick("i > j", "btest(k, 0)", "any(v < 0)", ".true."),
    filled(
      [
        "A .le. B",
        "A /= B",
        ".not. A == B",
        "(C .and. D)",
        "(C .or. D .and. A < B)",
        "(C .neqv. D)",
        "(C .eqv. A > B)",
      ],
      tie("integer"),
      tie("integer"),
      tie("logical"),
      tie("logical"),
    ),
  ),
}));

const statement = filled(
  [
    "k = mod(A, 50)",
    "y = C",
    "r = r + (C)",
    "if (D) j = mod(B, 20)",
    "v = v(2:-1:-1) + mod(A, 3)",
    "m(1, :) = m(2, :) - mod(B, 4)",
    "where (v > mod(A, 5)) v = -v",
    "do l = mod(A, 4), mod(B, 7), 2\nk = mod(k + l, 40)\nend do\nr = r + l",
    "k = 3\ndo l = k, -k, -1\nk = mod(A, 9)\nif (D) cycle\nr = r + l\nend do",
    "outer: do l = 1, 3\ndo while (k < 5)\nk = k + 2\nif (D) exit outer\nend do\nend do outer\nr = r + l",
    "select case (A)\ncase (:-1)\nr = r + 1\ncase (0, 2:4)\nr = r + (C)\ncase default\nj = -j\nend select",
    "call swap(j, k)\ncall swap(v(0), m(1, 1))",
  ],
  integer,
  integer,
  real,
  logical,
);

export function generatedProgram(seed: number, count: number): string {
  const bodies = fc.sample(fc.array(statement, { minLength: 4, maxLength: 8 }), { seed, numRuns: count });
  const functions = bodies.map(
    (body, index) => `attributes(host,device) function f${index}(i) result(r)
integer, value :: i
integer :: j, k, l, v(-1:2), m(2, 0:2)
real(8) :: r, x, y
j = 5 - i; k = mod(i * 7, 11); x = i / 3d0; y = -1.25; r = 0
v = [i, -3, 4, j]; m = 2; m(2, 1) = k
${body.map((one, at) => one.replaceAll("outer", `outer${at}`)).join("\n")}
r = r + j + 3 * k + y + sum(v * [1, 2, 3, 4]) + sum(m)
end function`,
  );
  const calls = (array: string) => bodies.map((_, index) => `${array}(t, ${index + 1}) = f${index}(t - 8)`).join("\n");
  return `module generated
contains
attributes(host,device) subroutine swap(a, b)
integer :: a, b, c
c = a; a = b; b = c
end subroutine
${functions.join("\n")}
attributes(global) subroutine run(there)
real(8) :: there(:, :)
integer :: t
t = threadIdx%x
${calls("there")}
end subroutine
end module
program compare
use generated
real(8) :: here(16, ${count}), got(16, ${count})
real(8), device :: there(16, ${count})
integer :: t
do t = 1, 16
${calls("here")}
end do
call run<<<1, 16>>>(there)
got = there
do t = 1, ${count}
if (.not. all(abs(got(:, t) - here(:, t)) <= 1d-12 * (1 + abs(here(:, t))))) print '(a, i0)', 'differs: f', t - 1
end do
print '(a)', 'compared'
end program
`;
}
