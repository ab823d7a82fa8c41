# Leads a Makefile that was written for CUDA to a toolkit that builds for AMD: see cuda-toolkit beside this file.
# HIP_ARCH names the GPUs, as in `make USE_HIP=1 HIP_ARCH=gfx942`.
hipify_folder := $(dir $(lastword $(MAKEFILE_LIST)))
hipify_makefiles := $(filter-out $(lastword $(MAKEFILE_LIST)),$(MAKEFILE_LIST))

ifndef hipify_settings
hipify_settings := $(shell HIP_ARCH='$(HIP_ARCH)' ROCM_PATH='$(ROCM_PATH)' bash '$(hipify_folder)cuda-toolkit' --make)
include $(or $(subst $() ,\ ,$(hipify_settings)),$(error cannot build for AMD GPUs))
endif

# Makefiles find their own folder by the last entry.
MAKEFILE_LIST := $(hipify_makefiles)

ifneq ($(HIPIFY_DEFINES),)
override CPPFLAGS += $(HIPIFY_DEFINES)
# For a build that runs hipcc itself.
export HIPCC_COMPILE_FLAGS_APPEND := -include cuda_runtime.h
endif
