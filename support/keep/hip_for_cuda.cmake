# Leads CMake's CUDA language, FindCUDAToolkit and FindCUDA to a toolkit that builds for AMD: see cuda-toolkit
# beside this file. -DHIP_ARCH=gfx942 names the GPUs.
get_property(_hipify_is_set_up GLOBAL PROPERTY HIPIFY_SET_UP)
if(_hipify_is_set_up)
  return()
endif()
set_property(GLOBAL PROPERTY HIPIFY_SET_UP ON)

if(NOT HIPIFY_TOOLKIT AND (CUDA_cudart_LIBRARY OR CUDA_CUDART_LIBRARY OR
    EXISTS "${CMAKE_BINARY_DIR}/CMakeFiles/${CMAKE_VERSION}/CMakeCUDACompiler.cmake"))
  message(FATAL_ERROR "This folder was configured for CUDA. Build with USE_HIP in another one.")
endif()

set(HIP_ARCH "$ENV{HIP_ARCH}" CACHE STRING "The AMD GPUs to build for")
set(_hipify_gpus ${HIP_ARCH})
if(CMAKE_HIP_ARCHITECTURES)
  set(_hipify_gpus ${CMAKE_HIP_ARCHITECTURES})
endif()
string(REPLACE ";" "," _hipify_gpus "${_hipify_gpus}")
set(ENV{HIP_ARCH} "${_hipify_gpus}")
execute_process(COMMAND bash "${CMAKE_CURRENT_LIST_DIR}/cuda-toolkit" --into "${CMAKE_BINARY_DIR}/CMakeFiles/cuda-for-amd"
  OUTPUT_VARIABLE _hipify_settings RESULT_VARIABLE _hipify_status)
if(NOT _hipify_status EQUAL 0)
  message(FATAL_ERROR "Cannot build for AMD GPUs")
endif()
file(GLOB_RECURSE _hipify_files "${CMAKE_CURRENT_LIST_DIR}/*")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${_hipify_files})

# The compilers' own search paths are left out: CMake would count on them when it builds, and they are not set then.
string(REGEX MATCHALL "\n(CUDA[A-Z_]*|HIPIFY_[A-Z_]+|PATH)=[^\n]*" _hipify_settings "\n${_hipify_settings}")
foreach(_hipify_setting IN LISTS _hipify_settings)
  string(REGEX MATCH "([A-Z_]+)=(.*)" _hipify_setting "${_hipify_setting}")
  set(ENV{${CMAKE_MATCH_1}} "${CMAKE_MATCH_2}")
endforeach()

set(HIPIFY_TOOLKIT "$ENV{HIPIFY_TOOLKIT}" CACHE INTERNAL "")
set(CMAKE_CUDA_COMPILER "${HIPIFY_TOOLKIT}/bin/nvcc" CACHE FILEPATH "Runs hipcc" FORCE)
set(CUDA_TOOLKIT_ROOT_DIR "${HIPIFY_TOOLKIT}" CACHE PATH "Stands for ROCm" FORCE)
list(INSERT CMAKE_PREFIX_PATH 0 "${HIPIFY_TOOLKIT}")
string(REPLACE ":" ";" _hipify_libraries "$ENV{HIPIFY_ROCM_LIBRARIES}")
list(APPEND CMAKE_BUILD_RPATH ${_hipify_libraries})
# A project may count on a toolkit in /usr, and name none of its folders.
include_directories(BEFORE SYSTEM "${HIPIFY_TOOLKIT}/include" $ENV{HIPIFY_ROCM_INCLUDE})
# For CMake's test programs, which get none of a directory's settings.
string(JOIN ":" _hipify_search "${HIPIFY_TOOLKIT}/lib" $ENV{LIBRARY_PATH})
set(ENV{LIBRARY_PATH} "${_hipify_search}")
link_directories("${HIPIFY_TOOLKIT}/lib")
list(APPEND CMAKE_REQUIRED_INCLUDES $ENV{HIPIFY_ROCM_INCLUDE})
add_definitions(-D__HIP_PLATFORM_AMD__=1 $ENV{HIPIFY_DEFINES})
# For a project that has a build for CMake's HIP language of its own.
string(APPEND CMAKE_HIP_FLAGS_INIT " -include \"${HIPIFY_TOOLKIT}/include/cuda_runtime.h\" -DHIPIFY_CUDA_SOURCE")
