! CUDA Fortran's module cudafor, on HIP. It holds the constants and functions that this project names.
module cudafor
  use, intrinsic :: iso_c_binding
  use hipify_fortran, only: dim3, c_devloc
  ! @USES@
  implicit none

  integer, parameter :: cuda_stream_kind = 8, cuda_count_kind = 8, cuda_event_kind = 8

  ! fortran_cudafor.h fills these two in this order.
  type cudaDeviceProp
    sequence
    character(256) :: name
    integer(8) :: totalGlobalMem, sharedMemPerBlock, memPitch, totalConstMem, textureAlignment, &
      sharedMemPerMultiprocessor, sharedMemPerBlockOptin
    integer(4) :: maxThreadsDim(3), maxGridSize(3), &
      regsPerBlock, warpSize, maxThreadsPerBlock, clockRate, major, minor, multiProcessorCount, kernelExecTimeoutEnabled, &
      integrated, canMapHostMemory, computeMode, concurrentKernels, ECCEnabled, pciBusID, pciDeviceID, pciDomainID, &
      asyncEngineCount, unifiedAddressing, memoryClockRate, memoryBusWidth, l2CacheSize, maxThreadsPerMultiProcessor, &
      managedMemory, isMultiGpuBoard, concurrentManagedAccess, cooperativeLaunch, regsPerMultiprocessor, &
      maxBlocksPerMultiProcessor, singleToDoublePrecisionPerfRatio
  end type

  type cudaFuncAttributes
    sequence
    integer(8) :: sharedSizeBytes, constSizeBytes, localSizeBytes
    integer(4) :: maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, maxDynamicSharedSizeBytes, preferredShmemCarveout
  end type

  interface
    integer(c_intptr_t) function cudaforGetDefaultStream(devptr) bind(C, name="hipify_default_stream")
      import
      type(*), dimension(..), optional :: devptr
    end function

    subroutine hipify_error_text(error, is_name, text) bind(C)
      import
      integer(c_int), value :: error
      logical(c_bool), value :: is_name
      type(*), dimension(..) :: text
    end subroutine
  end interface

  ! @DECLARATIONS@

contains

  function cudaGetErrorString(error) result(text)
    integer(4), intent(in) :: error
    character(:), allocatable :: text
    character(256) :: padded
    call hipify_error_text(error, .false._c_bool, padded)
    text = trim(padded)
  end function

  function cudaGetErrorName(error) result(text)
    integer(4), intent(in) :: error
    character(:), allocatable :: text
    character(256) :: padded
    call hipify_error_text(error, .true._c_bool, padded)
    text = trim(padded)
  end function

  ! @PROCEDURES@
end module
