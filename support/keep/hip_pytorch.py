"""PyTorch's CUDAExtension. With a ROCm build of PyTorch, it gets hipcc's flags and ROCm's libraries for CUDA's."""
import os
import subprocess

import torch
from torch.utils import cpp_extension

_WRAPPER = os.path.join(os.path.dirname(os.path.abspath(__file__)), "hipcc-wrapper")


def _translated(words):
    env = dict(os.environ, HIPIFY_PRINT_FLAGS="1")
    done = subprocess.run(["bash", _WRAPPER, "hipcc", *words], check=True, stdout=subprocess.PIPE, text=True, env=env)
    return [word for word in done.stdout.splitlines() if word]


def CUDAExtension(*args, **settings):
    if torch.version.hip:
        flags = settings.get("extra_compile_args")
        if isinstance(flags, dict) and "nvcc" in flags:
            settings["extra_compile_args"] = dict(flags, nvcc=_translated(flags["nvcc"]))
        if settings.get("libraries"):
            words = _translated("-l" + name for name in settings["libraries"])
            settings["libraries"] = [word[2:] for word in words if word.startswith("-l")]
        if settings.get("extra_link_args"):
            linked = settings["extra_link_args"]
            settings["extra_link_args"] = [
                new for word in linked for new in (_translated([word]) if word.startswith("-l") else [word])
            ]
    return cpp_extension.CUDAExtension(*args, **settings)
