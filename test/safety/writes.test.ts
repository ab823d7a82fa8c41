import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { BIN, CUDA, HIP, SHUFFLE, workspace } from "../helpers/cli.js";

type Space = ReturnType<typeof workspace>;

const FILES = { "in/a.cu": CUDA, "in/b.h": CUDA, "in/sub/c.cu": CUDA };

/** Runs the command line with `code` in front of each call of one of node:fs's functions. */
function runWithHook(space: Space, name: string, code: string, ...args: string[]) {
  const preload = `const fs = require("node:fs"), real = fs.${name}; let calls = 0;
    fs.${name} = (...args) => { calls++; ${code} return real(...args); };`;
  return space.exec(process.execPath, ["--require", workspace({ "hook.cjs": preload }).path("hook.cjs"), BIN, ...args]);
}

/** The function fails, or kills the process, from its nth call on. */
function runWithFault(
  space: Space,
  { name, call, code }: { name: string; call: number; code: string },
  ...args: string[]
) {
  const fault =
    code === "KILL" ? 'process.kill(process.pid, "SIGKILL")' : `throw Object.assign(new Error(), { code: "${code}" })`;
  return runWithHook(space, name, `if (calls >= ${call}) ${fault};`, ...args);
}

describe("an interrupted run", () => {
  it.each([
    ["--in-place", 2],
    ["--in-place", 5],
    ["--output=out", 1],
    ["--output=out", 3],
  ])("%s, killed at write %i, leaves whole files, and a rerun finishes it", (mode, call) => {
    const [killed, clean] = [workspace(FILES), workspace(FILES)];
    expect(runWithFault(killed, { name: "renameSync", call, code: "KILL" }, "in", mode).signal).toBe("SIGKILL");
    for (const [name, text] of Object.entries(killed.snapshot()))
      if (!name.includes(".hipify-")) expect([CUDA, HIP]).toContain(text);
    expect(killed.run("in", mode).status).toBe(0);
    clean.run("in", mode);
    expect(killed.snapshot()).toEqual(clean.snapshot());
  });

  it("is finished by a rerun when it left a file under both its names", () => {
    const [killed, clean] = [workspace(FILES), workspace(FILES)];
    const kill = 'if (String(args[0]).endsWith(".cu")) process.kill(process.pid, "SIGKILL");';
    runWithHook(killed, "unlinkSync", kill, "in", "--in-place", "--rename");
    expect(killed.list("in")).toEqual(expect.arrayContaining(["a.cu", "a.hip"]));
    for (const space of [killed, clean]) expect(space.run("in", "--in-place", "--rename").status).toBe(0);
    expect(killed.snapshot()).toEqual(clean.snapshot());
  });

  it("leaves no cut-off file, and no source without its support header, where only small files fit", () => {
    const space = workspace({ "in/a.cu": SHUFFLE });
    const limited = space.exec("sh", ["-c", 'ulimit -f 2; exec "$@"', "sh", process.execPath, BIN, "in", "--in-place"]);
    expect(limited).toMatchObject({ status: 2, stderr: expect.stringContaining("larger than the system allows") });
    expect(space.read("in/a.cu")).toBe(SHUFFLE);
    expect(space.list("in")).not.toContain("hipify_support/warp.h");
    expect(space.run("in", "--in-place").status).toBe(0);
    expect(space.list("in")).toContain("hipify_support/warp.h");
  });

  it.each([
    ["ENOSPC", "fsyncSync", "the disk is full"],
    ["EROFS", "renameSync", "read-only"],
  ])("says so on %s, and changes no source", (code, name, cause) => {
    const space = workspace(FILES);
    const { status, stderr } = runWithFault(space, { name, call: 1, code }, "in", "--in-place");
    expect(status).toBe(2);
    expect(stderr).toMatch(new RegExp(`cannot write in/a.cu: .*${cause}`));
    expect(space.snapshot()).toEqual(FILES);
  });
});

describe("--in-place", () => {
  it("writes a file before those that it includes, whose CUDA it must still see after a kill", () => {
    const space = workspace({
      "in/a.cu": CUDA,
      "in/b.h": `#include "a.cu"\n${CUDA}`,
      "in/c.h": `#include "b.h"\n${CUDA}`,
    });
    const { actions } = JSON.parse(space.run("in", "--in-place", "--format", "json").stdout);
    expect(actions.map(({ path }: { path: string }) => path)).toEqual(["c.h", "b.h", "a.cu"]);
  });

  it("keeps the mode", () => {
    const space = workspace(FILES);
    chmodSync(space.path("in/a.cu"), 0o750);
    space.run("in", "--in-place");
    expect(statSync(space.path("in/a.cu")).mode & 0o777).toBe(0o750);
  });

  it("backs up what git does not hold, and never over an older backup", () => {
    const space = workspace({ "held.cu": CUDA, "edited.cu": "", "edited.cu.prehip": "older" });
    space.git("init", "-q");
    space.git("add", ".");
    space.write("edited.cu", CUDA);
    space.run(".", "--in-place");
    expect(space.snapshot()).toEqual({
      "held.cu": HIP,
      "edited.cu": HIP,
      "edited.cu.prehip": "older",
      "edited.cu.1.prehip": CUDA,
    });
  });

  it("backs up what only the temporary index of `git commit -a` holds", () => {
    const space = workspace({ "a.cu": "" });
    space.git("init", "-q");
    space.git("add", ".");
    space.write(".git/hooks/pre-commit", `#!/bin/sh\n"${process.execPath}" "${BIN}" --in-place a.cu\nexit 1\n`);
    chmodSync(space.path(".git/hooks/pre-commit"), 0o755);
    space.write("a.cu", CUDA);
    space.git("-c", "core.hooksPath=.git/hooks", "commit", "-am", "Add");
    expect(space.snapshot()).toEqual({ "a.cu": HIP, "a.cu.prehip": CUDA });
  });

  it("renames links with their files, and no file that is excluded", () => {
    const space = workspace({ "a.cu": `#include "third/t.cu"\n`, "third/t.cu": CUDA });
    symlinkSync("a.cu", space.path("alias.cu"));
    space.run(".", "--in-place", "--rename", "--exclude", "third");
    expect(space.list()).toEqual(["a.cu.prehip", "a.hip", "alias.hip", "third/t.cu"]);
    expect(space.read("alias.hip")).toContain('"third/t.cu"');
  });

  it("does not write through a link that leads out of the tree", () => {
    const space = workspace({ ...FILES, "outside/x.cu": CUDA });
    symlinkSync("../outside/x.cu", space.path("in/x.cu"));
    symlinkSync("../outside", space.path("in/folder"));
    expect(space.run("in", "--in-place").stderr).toContain("outside the tree");
    expect(space.run("in/x.cu", "--in-place").status).toBe(2);
    expect(space.snapshot("outside")).toEqual({ "x.cu": CUDA });
    expect(lstatSync(space.path("in/x.cu")).isSymbolicLink()).toBe(true);
  });
});

describe("an output folder", () => {
  it("keeps a file that is not ours, and replaces an edited one only if forced, with a backup", () => {
    const space = workspace({ ...FILES, "other/a.cu": "mine" });
    space.run("in", "-o", "out");
    space.write("out/a.cu", "edited");
    space.write("in/b.h", "");
    expect(space.run("in", "-o", "out").status).toBe(0);
    expect(space.snapshot("out")).toMatchObject({ "a.cu": "edited", "b.h": "" });
    expect(space.run("in", "-o", "other").stderr).toContain("was not written by hipify-ts");
    expect(space.run("in", "-o", "out", "--force").status).toBe(0);
    expect(space.read("out/a.cu")).toBe(HIP);
  });

  it("opens a manifest of version 1, and refuses a damaged or later one", () => {
    const digest = "ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb";
    const withManifest = (text: string) =>
      workspace({ ...FILES, "out/old.cu": "a", "out/.hipify-manifest.json": text });
    const space = withManifest(`{"version": 1, "files": {"old.cu": "${digest}"}}`);
    expect(space.run("in", "-o", "out").status).toBe(0);
    expect(existsSync(space.path("out/old.cu"))).toBe(false);
    expect(withManifest('{"version": 1, "fil').run("in", "-o", "out").stderr).toContain("is damaged");
    expect(withManifest('{"version": 9}').run("in", "-o", "out").stderr).toContain("a later hipify-ts");
  });

  it.each([
    [["in", "-o", "in"], "is the input"],
    [["in", "-o", "in/hip"], "is inside the input"],
    [["in/sub", "-o", "in"], "is inside the output"],
    [["in/a.cu", "-o", "in/./a.cu"], "is the input"],
    [["in", "-o", "out", "--rename"], "two files would be named"],
    [["loop", "-o", "out"], "form a loop"],
    [["in", "-o", "linked"], "is a link where the port has a folder"],
  ])("%j is refused before anything is written", (args, cause) => {
    const space = workspace({ ...FILES, "in/a.hip": "" });
    symlinkSync("loop", space.path("loop"));
    mkdirSync(space.path("linked"));
    mkdirSync(space.path("elsewhere"));
    symlinkSync("../elsewhere", space.path("linked/sub"));
    const before = space.list();
    expect(space.run(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
    expect(space.list()).toEqual(before);
  });

  it("gets links as links, and passes over a pipe", () => {
    const space = workspace(FILES);
    symlinkSync(".", space.path("in/self"));
    symlinkSync(space.path("in/a.cu"), space.path("in/alias.cu"));
    space.exec("mkfifo", ["in/pipe.cu"]);
    expect(space.run("in", "-o", "out")).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("not a regular file"),
    });
    expect([readlinkSync(space.path("out/self")), readlinkSync(space.path("out/alias.cu"))]).toEqual([".", "a.cu"]);
  });

  const lockedBy = (holder: string) => {
    const space = workspace({ ...FILES, "out/.hipify-lock": `${holder}\n` });
    mkdirSync(space.path("out/.hipify-lock.d"));
    return space;
  };

  it("takes one run at a time", () => {
    const space = lockedBy(`${process.pid} ${hostname()}`);
    expect(space.run("in", "-o", "out")).toMatchObject({ status: 2, stderr: expect.stringContaining("another run") });
  });

  it("takes over the lock of a run that was killed on another machine, once it has expired", () => {
    const space = lockedBy("1 elsewhere");
    expect(space.run("in", "-o", "out").status).toBe(2);
    utimesSync(space.path("out/.hipify-lock.d"), new Date(0), new Date(0));
    expect(space.run("in", "-o", "out").status).toBe(0);
  });

  it.runIf(process.platform === "linux")("takes over the lock of a killed run that nobody has collected", async () => {
    // The sleep takes the shell's place, and never waits for the shell's child.
    const parent = spawn("sh", ["-c", "sleep 0.1 & echo $!; exec sleep 60"]);
    onTestFinished(() => void parent.kill());
    const pid = String(await once(parent.stdout, "data")).trim();
    await vi.waitFor(() => expect(readFileSync(`/proc/${pid}/stat`, "utf8")).toContain(") Z "), { timeout: 20_000 });
    expect(lockedBy(`${pid} ${hostname()}`).run("in", "-o", "out").status).toBe(0);
  });

  it("is planned under its lock, and keeps a file that is saved while others are written", () => {
    const space = workspace(FILES);
    space.run("in", "-o", "out");
    for (const name of Object.keys(FILES)) space.write(name, `${CUDA}// more\n`);
    const save = 'fs.existsSync("out/.hipify-lock.d") && fs.writeFileSync("out/sub/c.cu", "mine")';
    const { status, stderr } = runWithHook(space, "renameSync", `if (calls === 2) ${save};`, "in", "-o", "out");
    expect([status, stderr]).toEqual([2, expect.stringContaining("out/sub/c.cu was edited during the run")]);
    expect(space.snapshot("out")).toMatchObject({ "b.h": `${HIP}// more\n`, "sub/c.cu": "mine" });
  });

  it("still owns a file whose input could not be read for one run", () => {
    const space = workspace({ ...FILES, "in/data.txt": "x" });
    space.run("in", "-o", "out");
    const deny = 'if (String(args[0]).endsWith("in/data.txt")) throw Object.assign(new Error(), { code: "EACCES" });';
    expect(runWithHook(space, "openSync", deny, "in", "-o", "out").status).toBe(2);
    space.write("in/data.txt", "y");
    expect(space.run("in", "-o", "out").status).toBe(0);
    expect(space.read("out/data.txt")).toBe("y");
  });

  it("fails --check for a mode that would change", () => {
    const space = workspace(FILES);
    space.run("in", "-o", "out");
    chmodSync(space.path("in/a.cu"), 0o755);
    expect(space.run("in", "-o", "out", "--check").status).toBe(1);
    space.run("in", "-o", "out");
    expect(statSync(space.path("out/a.cu")).mode & 0o777).toBe(0o755);
  });

  it("gets from --diff what a run would write, and no patch that undoes a hand edit", () => {
    const space = workspace(FILES);
    space.git("init", "-q");
    space.run("in", "-o", "out");
    space.write("in/a.cu", `${CUDA}// one\n`);
    space.exec("git", ["apply"], { input: space.run("in", "-o", "out", "--diff").stdout });
    space.write("in/a.cu", `${CUDA}// two\n`);
    expect(space.run("in", "-o", "out").status).toBe(0);
    space.write("out/a.cu", "mine");
    expect(space.run("in", "-o", "out", "--diff")).toMatchObject({ status: 0, stdout: "" });
    expect(space.run("in", "-o", "out", "--diff", "--force").stdout).toContain("-mine");
  });

  it.runIf(process.platform === "linux")("takes names that are not UTF-8", () => {
    const space = workspace(FILES);
    const at = (name: string) => Buffer.concat([Buffer.from(`${space.root}/`), Buffer.from(name, "latin1")]);
    onTestFinished(() => void space.exec("rm", ["-r", "in", "out"]));
    mkdirSync(at("in/\xb2\xe2"));
    writeFileSync(at("in/\xb2\xe2/caf\xe9.cu"), CUDA);
    writeFileSync(at("in/\xe9.txt"), "kept");
    symlinkSync(Buffer.from("\xe9.txt", "latin1"), at("in/link"));
    expect(space.run("in", "-o", "out").status).toBe(0);
    expect(readFileSync(at("out/\xb2\xe2/caf\xe9.cu"), "utf8")).toBe(HIP);
    expect(space.read("out/link")).toBe("kept");
    expect(space.run("in", "-o", "out", "--check").status).toBe(0);
    expect(space.run("in", "--diff").stdout).toContain('"a/in/\\262\\342/caf\\351.cu"');
    expect(space.run("in", "--in-place").status).toBe(0);
    expect(readFileSync(at("in/\xb2\xe2/caf\xe9.cu.prehip"), "utf8")).toBe(CUDA);
  });

  it("takes any path", () => {
    const name = "a b/[x] (1)/{日本語}*$'.cu";
    const space = workspace({ [`my [in]/${name}`]: CUDA });
    space.run("my [in]", "-o", "out (new)", "--exclude", "none");
    expect(space.read(`out (new)/${name}`)).toBe(HIP);
  });
});

describe("an option whose file name was forgotten before a glob", () => {
  it.each([
    ["--report", "a.cu", "b.cu"],
    ["--o-stats", "a.cu", "b.cu"],
    ["--report", "LICENSE", "b.cu"],
    ["--report", "m.json", "b.cu", "--mappings", "m.json"],
  ])("%s %s is refused", (...args) => {
    const files = { "a.cu": CUDA, "b.cu": CUDA, LICENSE: "MIT", "m.json": "{}" };
    const space = workspace(files);
    expect(space.run(...args).status).toBe(2);
    expect(space.snapshot()).toEqual(files);
  });

  it("does not stop an earlier report from being replaced", () => {
    const space = workspace({ "a.cu": "#include <nvjpeg.h>\n" });
    for (const _ of [1, 2]) expect(space.run("a.cu", "--report", "findings").status).toBe(0);
  });

  it("-o keeps a copy of CUDA that it replaces, and none of an earlier port", () => {
    const space = workspace({ "a.cu": `// a\n${CUDA}`, "b.cu": CUDA, "c.cu": `// c\n${CUDA}` });
    for (const input of ["b.cu", "c.cu"]) space.run("-o", "a.cu", input);
    expect(space.list()).toEqual(["a.cu", "a.cu.prehip", "b.cu", "c.cu"]);
    expect(space.read("a.cu.prehip")).toBe(`// a\n${CUDA}`);
  });
});

it("a worker that crashes is an error, and nothing is written", () => {
  const space = workspace({
    ...FILES,
    "crash.cjs": 'if (!require("node:worker_threads").isMainThread) throw new Error("lost");',
  });
  const env = { NODE_OPTIONS: `--require ${space.path("crash.cjs")}` };
  const { status, stderr } = space.exec(process.execPath, [BIN, "in", "-o", "out", "--jobs", "2"], { env });
  expect([status, stderr]).toEqual([2, expect.stringContaining("a worker thread stopped")]);
  expect(space.list()).not.toContain("out/a.cu");
});

it("a missing input is named, and nothing is written", () => {
  const space = workspace(FILES);
  const { status, stderr } = space.run("in/a.cu", "in/gone.cu", "--in-place");
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining("in/gone.cu: no such file") });
  expect(space.snapshot()).toEqual(FILES);
});

it("a closed pipe ends the run quietly", async () => {
  const space = workspace({ "a.cu": CUDA.repeat(20_000) });
  const child = spawn(process.execPath, [BIN, "a.cu"], { cwd: space.root });
  let said = "";
  child.stderr.on("data", (chunk) => (said += chunk));
  child.stdout.destroy();
  expect([(await once(child, "close"))[0], said]).toEqual([0, ""]);
});

it("nothing of the project's is run", () => {
  const space = workspace({
    "a.cu": CUDA,
    Makefile: "X := $(shell touch ran)\na:\n\tnvcc a.cu\n",
    "hook.sh": "#!/bin/sh\ntouch ran\n",
  });
  chmodSync(space.path("hook.sh"), 0o755);
  space.git("init", "-q");
  space.git("add", ".");
  space.git("config", "core.fsmonitor", "./hook.sh");
  space.run(".", "--in-place");
  expect(space.list()).not.toContain("ran");
});
