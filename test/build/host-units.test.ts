import { describe, expect, it } from "vitest";
import { translated } from "../helpers/translate.js";

const files = {
  "k.cu": "__global__ void k() {}\n",
  "sort.cpp": '#include "sort.h"\n',
  "sort.h": "#ifndef SORT_H\n#define SORT_H\n#include <thrust/sort.h>\n#endif\n",
  "plain.cpp": "#ifdef __CUDACC__\n#include <thrust/sort.h>\n#endif\n",
};

const severities = (path: string, text: string) =>
  translated(text, { path, files })
    .findings.filter(({ rule }) => rule === "host-compiler")
    .map(({ severity }) => severity);

describe("a C++ file that includes Thrust", () => {
  it.each([
    ["sort.o: sort.cpp\n\tg++ -c $<", ["error"]],
    ["%.o: src/%.cpp\n\t$(CXX) -c $<", ["warning"]],
    ["%.o: %.cpp\n\t$(CXX) -c $<\nsort.o: sort.cpp\n\tnvcc -c $<", []],
    ["plain.o: plain.cpp\n\tg++ -c $<", []],
  ])("in a Makefile with %j", (rules, expected) => {
    expect(severities("Makefile", `k.o: k.cu\n\tnvcc -c $<\n${rules}\n`)).toEqual(expected);
  });

  it.each([
    ["add_executable(a k.cu sort.cpp plain.cpp)", ["error"]],
    ["file(GLOB all *.cpp)", ["warning"]],
    ["add_executable(a sort.cpp)\nset_source_files_properties(sort.cpp PROPERTIES LANGUAGE CUDA)", []],
  ])("in CMake with %j", (commands, expected) => {
    expect(severities("CMakeLists.txt", `project(a CXX CUDA)\n${commands}\n`)).toEqual(expected);
  });
});
