import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import glob from "fast-glob";
import { describe, expect, it } from "vitest";
import { generatedPages } from "../scripts/docs/pages.js";
import { CUDA, HIP, PACKAGE_ROOT, SHUFFLE, workspace } from "./helpers/cli.js";

const read = (path: string) => readFileSync(join(PACKAGE_ROOT, path), "utf8");
const inPackage = (command: string, ...args: string[]) =>
  spawnSync(command, args, { cwd: PACKAGE_ROOT, encoding: "utf8" });

describe("the docs", () => {
  it.each(Object.entries(generatedPages()))("have a current %s (`npm run docs` makes it)", (path, text) => {
    expect(read(path)).toBe(text);
  });

  it("link only to files and headings that exist", () => {
    const anchorsOf = (path: string) =>
      [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
    const broken = glob.sync(["README.md", "docs/*.md"], { cwd: PACKAGE_ROOT }).flatMap((page) =>
      [...read(page).matchAll(/\]\(([\w./-]*)(?:#([^)]*))?\)/g)]
        .filter(([, link, anchor]) => {
          const path = link ? join(dirname(page), link) : page;
          return !existsSync(join(PACKAGE_ROOT, path)) || (anchor && !anchorsOf(path).includes(anchor));
        })
        .map(([link]) => `${page} ${link}`),
    );
    expect(broken).toEqual([]);
  });

  it("show the library example, which runs", () => {
    expect(read("docs/library.md")).toContain(read("examples/library.js"));
    const { stdout } = inPackage(process.execPath, "examples/library.js");
    expect(stdout).toContain("hipFree(p)");
    expect(stdout).toContain("solver.cu:33 last-error\n");
  });
});

it("runs where it is installed from its archive", () => {
  const space = workspace({ "package.json": "{}", "in/a.cu": SHUFFLE, "in/hipify.config.json": "{}" });
  const archive = inPackage("npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", space.root)
    .stdout.trim()
    .split("\n")
    .at(-1);
  expect(space.exec("npm", ["install", "--prefer-offline", "--no-audit", `./${archive}`]).status).toBe(0);
  expect(space.exec(space.path("node_modules/.bin/hipify-ts"), ["in", "-o", "out", "--report", "r.html"]).status).toBe(
    0,
  );
  expect(space.list("out")).toContain("hipify_support/warp.h");
});

describe.skipIf(spawnSync("pre-commit", ["--version"]).status !== 0)("the hooks (skipped without pre-commit)", () => {
  it("block a commit, convert the file, and then let it pass", () => {
    const hooks = workspace();
    for (const path of inPackage("git", "ls-files", "-z")
      .stdout.split("\0")
      .filter((one) => one && !/^(?:test|fixtures|docs)\//.test(one))) {
      cpSync(join(PACKAGE_ROOT, path), hooks.path(path));
    }
    for (const args of [
      ["init", "-q"],
      ["add", "."],
      ["commit", "-qm", "Hooks"],
    ])
      hooks.git(...args);
    const rev = hooks.git("rev-parse", "HEAD").stdout.trim();
    const config = {
      repos: [
        {
          repo: hooks.root,
          rev,
          hooks: ["hipify-ts-check", "hipify-ts"].map((id) => ({ id, language_version: "system" })),
        },
      ],
    };
    const space = workspace({ "a.cu": CUDA, ".pre-commit-config.yaml": JSON.stringify(config) });
    const env = { PRE_COMMIT_HOME: workspace().root, npm_config_prefer_offline: "true" };
    const commit = () =>
      space.exec("git", ["-c", "user.name=t", "-c", "user.email=t@example.invalid", "commit", "-am", "Add"], { env });
    space.git("init", "-q");
    space.git("add", ".");
    space.exec("pre-commit", ["install"], { env });
    expect(commit()).toMatchObject({ status: 1, stderr: expect.stringContaining("would update a.cu") });
    expect(commit().status).toBe(0);
    expect(space.snapshot()).toEqual({ "a.cu": HIP, ".pre-commit-config.yaml": JSON.stringify(config) });
  });
});
