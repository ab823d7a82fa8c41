"""Leads a setup.py that runs nvcc to a toolkit that builds for AMD: see cuda-toolkit beside this file."""
import os
import subprocess

_script = os.path.join(os.path.dirname(os.path.abspath(__file__)), "cuda-toolkit")
_settings = subprocess.run(["bash", _script], check=True, stdout=subprocess.PIPE, text=True).stdout
os.environ.update(line.split("=", 1) for line in _settings.splitlines())


def _add(variable, *flags):
    os.environ[variable] = " ".join([os.environ.get(variable, ""), *flags]).strip()


_add("CPPFLAGS", "-D__HIP_PLATFORM_AMD__", os.environ["HIPIFY_DEFINES"])
_add("LDFLAGS", *("-Wl,-rpath," + folder for folder in os.environ["HIPIFY_ROCM_LIBRARIES"].split(":")))
