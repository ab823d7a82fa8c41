! What the host code of a CUDA Fortran port calls in place of the language's extensions.
module hipify_fortran
  use, intrinsic :: iso_c_binding
  implicit none
  private
  ! gfortran finds c_ptr ambiguous where one module hides it and another shows it.
  public :: c_ptr, c_f_pointer, c_devloc, dim3, hipify_any, hipify_on_gpu, hipify_sizes, hipify_chevrons, hipify_launch
  public :: hipify_device, hipify_managed, hipify_pinned, hipify_free, hipify_symbol, hipify_shape, hipify_lower, hipify_publish
  public :: hipify_copy, hipify_host, hipify_sum, hipify_maxval, hipify_minval

  ! Stands for a star between <<< and >>>.
  integer(4), parameter :: hipify_any = -1

  ! Marks the procedure of a generic name that is meant for arguments on the GPU.
  type hipify_on_gpu
  end type

  type, bind(C) :: dim3
    integer(c_int) :: x, y, z
  end type

  type, bind(C) :: hipify_sizes
    integer(c_int) :: grid(3), block(3)
    integer(c_size_t) :: shared_bytes
    type(c_ptr) :: stream
  end type

  abstract interface
    ! `stat` is set only on a failure. Without it, a failure ends the program.
    type(c_ptr) function allocator(bits, shape, stat) bind(C)
      import
      integer(c_int), value :: bits
      type(*), dimension(..), optional :: shape, stat
    end function
  end interface
  procedure(allocator), bind(C) :: hipify_device, hipify_managed, hipify_pinned

  interface
    subroutine hipify_free(variable) bind(C)
      type(*), dimension(..), optional :: variable
    end subroutine

    pure subroutine copy_in_c(to, from) bind(C, name="hipify_copy")
      type(*), dimension(..), intent(inout) :: to
      type(*), dimension(..), intent(in) :: from
    end subroutine

    pure subroutine hipify_reduce(operation, array, result, stream) bind(C)
      import
      integer(c_int), value :: operation
      type(*), dimension(..), intent(in) :: array
      type(*), dimension(..), intent(inout) :: result
      type(*), dimension(..), intent(in), optional :: stream
    end subroutine

    ! Where a module's variable lies on the current GPU, and its bounds there.
    type(c_ptr) function hipify_symbol(name) bind(C)
      import
      type(*), dimension(..) :: name
    end function

    integer(c_long) function hipify_lower(name, dimension) bind(C)
      import
      type(*), dimension(..) :: name
      integer(c_int), value :: dimension
    end function

    integer(c_long) function hipify_extent(name, dimension) bind(C)
      import
      type(*), dimension(..) :: name
      integer(c_int), value :: dimension
    end function

    ! Lets device code see a module's array, after it has been allocated.
    subroutine hipify_publish(name, array, lowers) bind(C)
      type(*), dimension(..) :: name, lowers
      type(*), dimension(..), optional :: array
    end subroutine

    subroutine hipify_read_chevrons(chevrons, grid, block, bytes, stream) bind(C)
      import
      type(hipify_sizes), intent(out) :: chevrons
      type(*), dimension(..), optional :: grid, block, bytes, stream
    end subroutine

    ! @LAUNCH@
  end interface

  ! @GENERICS@

contains

  ! An assignment. Either side may be on the GPU, and `from` may be a scalar.
  ! Like all that take any type, it is no C function itself: gfortran crashes on an expression as such an argument.
  pure subroutine hipify_copy(to, from)
    type(*), dimension(..), intent(inout) :: to
    type(*), dimension(..), intent(in) :: from
    call copy_in_c(to, from)
  end subroutine

  type(hipify_sizes) function hipify_chevrons(grid, block, bytes, stream)
    type(*), dimension(..), optional :: grid, block, bytes, stream
    call hipify_read_chevrons(hipify_chevrons, grid, block, bytes, stream)
  end function

  type(c_ptr) function c_devloc(variable)
    type(*), dimension(..), target :: variable
    c_devloc = c_loc(variable)
  end function

  function hipify_shape(name, rank) result(extents)
    character(*), intent(in) :: name
    integer(4), intent(in) :: rank
    integer(8) :: extents(rank)
    integer(4) :: dimension
    do dimension = 1, rank
      extents(dimension) = hipify_extent(name, dimension)
    end do
  end function

  ! @PROCEDURES@
end module
