! CUDA Fortran's module nvtx, on ROCTX, which has no colours.
module nvtx
  use, intrinsic :: iso_c_binding
  implicit none
  private :: start_range

  type, bind(C) :: nvtxRangeId
    integer(c_int64_t) :: id
  end type

  interface
    subroutine hipify_range_push(text) bind(C)
      import
      character(kind=c_char) :: text(*)
    end subroutine

    subroutine nvtxEndRange() bind(C, name="hipify_range_pop")
    end subroutine

    integer(c_int64_t) function start_range(text) bind(C, name="hipify_range_start")
      import
      character(kind=c_char) :: text(*)
    end function

    subroutine nvtxRangeEnd(range) bind(C, name="hipify_range_end")
      import
      type(nvtxRangeId) :: range
    end subroutine

    subroutine hipify_mark(text) bind(C)
      import
      character(kind=c_char) :: text(*)
    end subroutine
  end interface

  ! @DECLARATIONS@

contains

  subroutine nvtxStartRange(label, id)
    character(*), intent(in) :: label
    integer, intent(in), optional :: id
    call hipify_range_push(trim(label) // c_null_char)
  end subroutine

  type(nvtxRangeId) function nvtxRangeStart(label)
    character(*), intent(in) :: label
    nvtxRangeStart%id = start_range(trim(label) // c_null_char)
  end function

  subroutine nvtxMark(label)
    character(*), intent(in) :: label
    call hipify_mark(trim(label) // c_null_char)
  end subroutine

  ! @PROCEDURES@
end module
