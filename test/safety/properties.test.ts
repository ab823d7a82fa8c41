import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { splitWords } from "../../src/build/script/words.js";
import { Project } from "../../src/facts/project.js";
import { port, translate } from "../../src/index.js";
import { Names } from "../../src/mappings/tables.js";
import { AnalysedFile } from "../../src/model/analysed-file.js";
import { scanSource } from "../../src/parse/source.js";
import { TokenKind, Tokens } from "../../src/scan/tokens.js";
import { applyChanges } from "../../src/text/edits.js";
import { decode, encode } from "../../src/text/encoding.js";
import { DEFAULT_OPTIONS } from "../../src/translate/options.js";
import { runRules } from "../../src/translate/run-rules.js";
import { workspace } from "../helpers/cli.js";
import { holds } from "../helpers/properties.js";
import { translated } from "../helpers/translate.js";
import { buildSoup, damagedFile, program, tokenSoup } from "./generators.js";

describe("scanners give back their input", () => {
  it("bytes", () => {
    const marked = fc.tuple(fc.constantFrom([], [0xef, 0xbb, 0xbf], [0xff, 0xfe], [0xfe, 0xff]), fc.uint8Array());
    holds(marked, ([mark, rest]) => {
      const bytes = Buffer.from([...mark, ...rest]);
      const decoded = decode(bytes);
      expect(decoded ? encode(decoded, decoded.text) : bytes).toEqual(bytes);
    });
  });

  it("C++: only space, comments and splices lie between tokens", () => {
    holds(tokenSoup, (text) => {
      const tokens = new Tokens(text);
      for (let token = 0; token <= tokens.count; token++) {
        const gap = text.slice(
          token > 0 ? tokens.end(token - 1) : 0,
          token < tokens.count ? tokens.start(token) : undefined,
        );
        expect(gap.replace(/\/\*[\s\S]*?(?:\*\/|$)|\/\/(?:\\\r?\n|[^\n])*|\\ *\r?\n|\s/g, "")).toBe("");
      }
    });
  });

  it("C++: each token has its own text, and is found where it is", () => {
    holds(tokenSoup, (text) => {
      const tokens = new Tokens(text);
      const indices = Array.from({ length: tokens.count }, (_, token) => token);
      for (const token of indices) {
        const [word, written] = [tokens.word(token), tokens.source({ first: token, last: token })];
        expect(word).toBe(tokens.isName(token) ? written.replace(/\\\r?\n/g, "") : written);
        if (tokens.isName(token)) expect(tokens.find(word)).toEqual(indices.filter((at) => tokens.word(at) === word));
        if (tokens.kind(token) === TokenKind.Punctuation) expect(tokens.all(word)).toContain(token);
      }
    });
  });

  it("build files: only space and continuations lie between words", () => {
    const bare = (text: string) => text.replace(/\\\r?\n|\s/g, "");
    holds(buildSoup, (text) => {
      expect(
        bare(
          splitWords(text, { start: 0, end: text.length })
            .map((word) => word.text)
            .join(" "),
        ),
      ).toBe(bare(text));
    });
  });
});

describe("any text is translated without a fault", () => {
  it.each([
    ["a.cu", tokenSoup],
    ["Makefile", buildSoup],
    ["build.sh", buildSoup],
    ["CMakeLists.txt", buildSoup],
  ])("as %s", (path, texts) => {
    holds(texts, (text) =>
      expect(translate(text, { path, launchMacro: text.length % 2 === 0 }).text).toBeTypeOf("string"),
    );
  });

  it("a real file that is damaged", () => {
    holds(fc.tuple(damagedFile, fc.constantFrom("32", "native")), ([{ path, text }, warp]) => {
      const { findings } = translate(text, { path, warp, inlineSupport: false, launchMacro: warp === "native" });
      expect(findings.filter(({ rule }) => rule === "too-complex")).toEqual([]);
    });
  });
});

describe("well-formed CUDA", () => {
  it("is not changed by a second run, and keeps its comments and strings", () => {
    holds(fc.tuple(program, fc.boolean(), fc.boolean()), ([text, launchMacro, inlineSupport]) => {
      expect(translated(text, { launchMacro, inlineSupport }).text.split("cudaFree KEPT").length).toBe(
        text.split("cudaFree KEPT").length,
      );
    });
  });

  it("changes only inside the spans of its edits", () => {
    holds(program, (text) => {
      const project = new Project(
        { has: () => false, hasFolder: () => false, read: () => undefined, list: () => [] },
        Names.under(["warp-32"]),
      );
      const { draft } = runRules(new AnalysedFile(project.take("a.cu", text, "cuda"), project), DEFAULT_OPTIONS);
      const { text: result, edits } = applyChanges(text, draft.changes);
      let [from, at] = [0, 0];
      for (const { start, end } of [...edits, { start: text.length, end: text.length }]) {
        at = result.indexOf(text.slice(from, Math.max(from, start)), at);
        expect(at).not.toBe(-1);
        from = Math.max(from, end);
      }
    });
  });

  it("gains no parse error", () => {
    const brokenFunctions = (text: string) => {
      const { tokens, syntax } = scanSource("a.cu", text, "cuda");
      return tokens.find("f").filter((token) => syntax.nodeAt(token).tree.rootNode.hasError).length;
    };
    holds(program, (text) =>
      expect(brokenFunctions(translate(text, { inlineSupport: false }).text)).toBeLessThanOrEqual(
        brokenFunctions(text),
      ),
    );
  });
});

it("the result depends neither on --jobs nor on the order of the files", async () => {
  const texts = fc.sample(program, { numRuns: 40, seed: 7 });
  const space = workspace(
    Object.fromEntries(texts.map((text, n) => [`${n}.cuh`, `#include "${(n * 7 + 1) % 40}.cuh"\n${text}`])),
  );
  const paths = space.list().map(space.path);
  const outcome = async (inputs: string[], jobs: number) =>
    (await port(inputs, { jobs })).files.map(({ path, content = [], findings }) => [
      path,
      Buffer.from(content).toString(),
      findings,
    ]);
  const expected = await outcome(paths, 1);
  expect(await outcome(paths.toReversed(), 3)).toEqual(expected);
  expect(await outcome(paths.slice(5, 6), 1)).toEqual(expected.slice(5, 6));
});
