# Makes CMake compile Fortran through fortran-wrapper. HIP_ARCH names the GPUs.
if(HIPIFY_FORTRAN_RULES)
  # CMake reads the file again once it knows the compiler, which has no rule for these.
  list(APPEND CMAKE_Fortran_SOURCE_FILE_EXTENSIONS cuf CUF)
endif()
set(HIPIFY_FORTRAN_FILE "${CMAKE_CURRENT_LIST_FILE}")

macro(hipify_fortran default_arch)
  if(NOT HIPIFY_FORTRAN)
    set(HIPIFY_FORTRAN ON)
    set(HIPIFY_FORTRAN_RULES ON)
    set(HIP_ARCH "${default_arch}" CACHE STRING "The GPUs to compile CUDA Fortran for")
    if(NOT HIPIFY_FORTRAN_COMPILER)
      set(hipify_choices ${CMAKE_Fortran_COMPILER} $ENV{FC} nvfortran)
      list(GET hipify_choices 0 hipify_choice)
      set(HIPIFY_FORTRAN_COMPILER "${hipify_choice}" CACHE STRING "The compiler behind fortran-wrapper")
    endif()
    get_filename_component(hipify_folder "${HIPIFY_FORTRAN_FILE}" DIRECTORY)
    file(WRITE "${CMAKE_BINARY_DIR}/CMakeFiles/fortran" "#!/bin/sh\nexport HIP_ARCH=\"\${HIP_ARCH:-${HIP_ARCH}}\"\n"
      "exec bash \"${hipify_folder}/fortran-wrapper\" ${HIPIFY_FORTRAN_COMPILER} \"$@\"\n")
    file(COPY "${CMAKE_BINARY_DIR}/CMakeFiles/fortran" DESTINATION "${CMAKE_BINARY_DIR}/hipify"
      FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
    set(CMAKE_Fortran_COMPILER "${CMAKE_BINARY_DIR}/hipify/fortran" CACHE FILEPATH "" FORCE)
    set(CMAKE_Fortran_COMPILER "${CMAKE_BINARY_DIR}/hipify/fortran")
    if(NOT CMAKE_USER_MAKE_RULES_OVERRIDE_Fortran)
      set(CMAKE_USER_MAKE_RULES_OVERRIDE_Fortran "${HIPIFY_FORTRAN_FILE}")
    endif()
  endif()
endmacro()
