// Fortran's scalar types, laid out as gfortran and flang lay them out.
#ifndef HIPIFY_FORTRAN_TYPES_H
#define HIPIFY_FORTRAN_TYPES_H

#if defined(__HIPCC__) || defined(__CUDACC__)
#include <hip/hip_runtime.h>
#define HIPIFY_BOTH __host__ __device__
#else
#define HIPIFY_BOTH
#endif
#include <type_traits>

// The compiler wrapper sets this for -r8.
#ifndef HIPIFY_DEFAULT_REAL
#define HIPIFY_DEFAULT_REAL 4
#endif

namespace fortran {

constexpr int default_real = HIPIFY_DEFAULT_REAL;

template <bool Holds> using If = std::enable_if_t<Holds, int>;
template <class T> using Plain = std::remove_cv_t<std::remove_reference_t<T>>;

template <int Kind> struct Kinds;
template <> struct Kinds<1> { using integer = signed char; };
template <> struct Kinds<2> { using integer = short; };
template <> struct Kinds<4> { using integer = int; using real = float; };
template <> struct Kinds<8> { using integer = long; using real = double; };
template <int Kind> using Integer = typename Kinds<Kind>::integer;
template <int Kind> using Real = typename Kinds<Kind>::real;

template <int Kind> struct Logical {
  Integer<Kind> bits;
  Logical() = default;
  HIPIFY_BOTH constexpr Logical(bool value) : bits(value) {}
  template <int Other> HIPIFY_BOTH constexpr Logical(Logical<Other> value) : bits(bool(value)) {}
  HIPIFY_BOTH constexpr operator bool() const { return bits != 0; }
};

template <int Kind> struct Complex {
  Real<Kind> re, im;
  Complex() = default;
  template <class A, class B = int, If<std::is_arithmetic_v<A>> = 0>
  HIPIFY_BOTH constexpr Complex(A real, B imaginary = 0) : re(real), im(imaginary) {}
  template <int Other> HIPIFY_BOTH constexpr Complex(Complex<Other> z) : re(z.re), im(z.im) {}
};

struct c_ptr { void *address; };
using c_devptr = c_ptr;
struct Dim3 { int x, y, z; };

template <class T> constexpr bool is_complex = false;
template <int Kind> constexpr bool is_complex<Complex<Kind>> = true;
template <class T> constexpr bool is_number = std::is_arithmetic_v<T> || is_complex<T>;
template <class T> constexpr bool is_logical = std::is_same_v<T, bool>;
template <int Kind> constexpr bool is_logical<Logical<Kind>> = true;

// The kind that a value brings into mixed arithmetic. An integer brings none.
template <class T> constexpr int real_kind = std::is_floating_point_v<T> ? int(sizeof(T)) : 0;
template <int Kind> constexpr int real_kind<Complex<Kind>> = Kind;
template <class A, class B> constexpr int wider_kind = real_kind<A> < real_kind<B> ? real_kind<B> : real_kind<A>;
template <class A, class B>
using Mixed = std::enable_if_t<is_number<A> && is_number<B> && (is_complex<A> || is_complex<B>), Complex<wider_kind<A, B>>>;

// The constant (a, b).
template <class A, class B> HIPIFY_BOTH constexpr auto complex_of(A a, B b) {
  return Complex<(wider_kind<A, B> > 0 ? wider_kind<A, B> : default_real)>(a, b);
}

// As an assignment converts: a complex number loses its imaginary part.
template <class To, class From> HIPIFY_BOTH constexpr To converted(const From &value) {
  if constexpr (is_complex<From> && !is_complex<To>) return To(value.re);
  else return To(value);
}

template <int Kind> HIPIFY_BOTH constexpr Complex<Kind> operator-(Complex<Kind> z) { return {-z.re, -z.im}; }
template <int Kind> HIPIFY_BOTH constexpr Complex<Kind> operator+(Complex<Kind> z) { return z; }
template <class A, class B, class Z = Mixed<A, B>> HIPIFY_BOTH constexpr Z operator+(A a, B b) {
  return {Z(a).re + Z(b).re, Z(a).im + Z(b).im};
}
template <class A, class B, class Z = Mixed<A, B>> HIPIFY_BOTH constexpr Z operator-(A a, B b) {
  return {Z(a).re - Z(b).re, Z(a).im - Z(b).im};
}
template <class A, class B, class Z = Mixed<A, B>> HIPIFY_BOTH constexpr Z operator*(A a, B b) {
  const Z x = a, y = b;
  if constexpr (!is_complex<A>) return {x.re * y.re, x.re * y.im};
  else if constexpr (!is_complex<B>) return {x.re * y.re, x.im * y.re};
  else return {x.re * y.re - x.im * y.im, x.re * y.im + x.im * y.re};
}
// Scaled, so that the squares of large parts do not overflow.
template <class A, class B, class Z = Mixed<A, B>> HIPIFY_BOTH constexpr Z operator/(A a, B b) {
  const Z x = a, y = b;
  if constexpr (!is_complex<B>) return {x.re / y.re, x.im / y.re};
  if ((y.re < 0 ? -y.re : y.re) < (y.im < 0 ? -y.im : y.im)) {
    const auto ratio = y.re / y.im, scale = y.re * ratio + y.im;
    return {(x.re * ratio + x.im) / scale, (x.im * ratio - x.re) / scale};
  }
  const auto ratio = y.im / y.re, scale = y.im * ratio + y.re;
  return {(x.im * ratio + x.re) / scale, (x.im - x.re * ratio) / scale};
}
template <class A, class B, class Z = Mixed<A, B>> HIPIFY_BOTH constexpr bool operator==(A a, B b) {
  return Z(a).re == Z(b).re && Z(a).im == Z(b).im;
}
template <class A, class B, class = Mixed<A, B>> HIPIFY_BOTH constexpr bool operator!=(A a, B b) { return !(a == b); }

HIPIFY_BOTH constexpr long trip_count(long first, long last, long step) {
  return (last - first + step) / step > 0 ? (last - first + step) / step : 0;
}

// A do loop counts its turns on entry, whatever becomes of its bounds.
template <class T> struct Do {
  T &variable;
  const T step;
  long left;
  HIPIFY_BOTH Do(T &variable, long first, long last, long step = 1)
      : variable(variable), step(step), left(trip_count(first, last, step)) { variable = first; }
  HIPIFY_BOTH explicit operator bool() const { return left > 0; }
  HIPIFY_BOTH void operator++() { variable += step, --left; }
};

// Lets an expression be the argument for a dummy that may be changed.
template <class T> HIPIFY_BOTH T &temporary(T &&value) { return value; }

}  // namespace fortran
#endif
