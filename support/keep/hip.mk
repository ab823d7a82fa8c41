# Leads a Makefile that was written for CUDA to a toolkit that builds for AMD: see cuda-toolkit beside this file.
# HIP_ARCH names the GPUs, as in `make USE_HIP=1 HIP_ARCH=gfx942`.
hipify_folder := $(dir $(lastword $(MAKEFILE_LIST)))
# Makefiles find their own folder by the last entry.
MAKEFILE_LIST := $(filter-out $(lastword $(MAKEFILE_LIST)),$(MAKEFILE_LIST))

ifndef hipify_settings
# Make has no quoting, so the spaces in a value travel as another character.
hipify_settings := $(shell HIP_ARCH='$(HIP_ARCH)' $(if $(ROCM_PATH),ROCM_PATH='$(ROCM_PATH)') \
  bash '$(hipify_folder)cuda-toolkit' | grep -v '^CUDA' | tr ' ' '^')
ifeq ($(hipify_settings),)
$(error cannot build for AMD GPUs)
endif
$(foreach setting,$(hipify_settings),$(eval export $(firstword $(subst =, ,$(setting))) := \
  $$(subst ^, ,$$(patsubst $(firstword $(subst =, ,$(setting)))=%,%,$$(setting)))))
endif

ifneq ($(HIPIFY_DEFINES),)
override CPPFLAGS += $(HIPIFY_DEFINES)
# For a build that runs hipcc itself.
export HIPCC_COMPILE_FLAGS_APPEND := -include cuda_runtime.h
endif
