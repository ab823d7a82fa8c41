import { expect, it } from "vitest";
import { workspace } from "../helpers/cli.js";
import { describeWithHipcc, runInRocm } from "../helpers/toolchain.js";
import { program, TOUR } from "./ported.js";

const inFolder = (files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`in/${name}`, text]));

it("ports a project with no finding, and a second run changes nothing", () => {
  const space = workspace(inFolder(TOUR));
  expect(space.run("in", "--check").status).toBe(1);
  expect(space.run("in", "-o", "out", "--fail-on", "warning").status).toBe(0);
  expect(space.read("out/tour.cuf.hip")).toContain('#line 5 "tour.cuf (CUDA)"');
  expect(space.run("out", "--check", "--fail-on", "warning").status).toBe(0);
});

it("leaves Fortran and its build alone with --keep-cuda, and says so", () => {
  const space = workspace(inFolder(TOUR));
  expect(space.run("in", "-o", "out", "--keep-cuda").stderr).toContain("not translated with --keep-cuda");
  expect(space.read("out/tour.cuf")).toBe(TOUR["tour.cuf"]);
  expect(space.read("out/Makefile")).toBe(TOUR.Makefile);
});

describeWithHipcc("a ported Fortran project", () => {
  const builds = (files: Record<string, string>, command: string) => {
    const space = workspace(inFolder(files));
    space.run("in", "-o", "out", "--offload-arch", "gfx90a");
    const { status, stderr } = runInRocm(
      "sh",
      ["-c", `export XDG_CACHE_HOME=$PWD/cache; ${command}`],
      space.path("out"),
    );
    expect(status, stderr).toBe(0);
  };

  it("builds with its Makefile", () => builds(TOUR, "make"), 240_000);

  it("builds with CMake", () => {
    const lists = "cmake_minimum_required(VERSION 3.21)\nproject(p Fortran)\nadd_executable(p p.cuf)\n";
    const source = program("real, device :: a(4)\n!$cuf kernel do\ndo i = 1, 4\na(i) = i\nend do");
    builds({ "CMakeLists.txt": lists, "p.cuf": source }, "cmake -B b && cmake --build b && test -x b/p");
  }, 240_000);
});
