"""Compiles one .cu file of a Meson target:  hip_meson.py NVCC SOURCE OBJECT DEPFILE

Meson has no HIP language, and tells a generator nothing of its target. So each target has an empty C++ file whose
command shows the target's folders and macros, and whose text holds its cuda_args.
"""
import json
import os
import re
import shlex
import subprocess
import sys

CARRIER = ".hip-flags.cpp"
SHARED_FLAG = re.compile(r"-[IDUO].*|-g[0-3]?|-fPI[CE]|-pthread|-fopenmp|-fvisibility.*|-isystem.*")

nvcc, source, output, depfile = sys.argv[1:]
with open("compile_commands.json", encoding="utf-8") as database:
    beside = [entry for entry in json.load(database) if os.path.dirname(entry["output"]) == os.path.dirname(output)]
carrier = next((entry for entry in beside if entry["file"].endswith(CARRIER)), None)
if not carrier:
    sys.exit(f"{source}: its target got no *{CARRIER} among its sources. Copy that line from another target.")

words = shlex.split(carrier["command"])
flags = [word for before, word in zip(["", *words], words) if SHARED_FLAG.fullmatch(word) or before == "-isystem"]
# nvcc optimises kernels in every build type.
if "-O0" in flags:
    flags = [flag for flag in flags if flag != "-O0"] + ["-Xarch_host", "-O0"]
with open(carrier["file"], encoding="utf-8") as text:
    flags += [line[len("// "):] for line in text.read().splitlines() if line.startswith("// ") and line[3:]]

status = subprocess.call([nvcc, *flags, "-MD", "-MT", output, "-MF", depfile, "-c", source, "-o", output])
if status == 0:
    with open(depfile, encoding="utf-8") as text:
        rule = text.read().rstrip()
    with open(depfile, "w", encoding="utf-8") as text:
        text.write(f"{rule} compile_commands.json {carrier['file']}\n")
sys.exit(status)
