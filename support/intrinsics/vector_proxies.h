// An element of a thrust::device_vector only converts to a vector, so HIP's templates would beat a project's operators,
// and multiply complex numbers element by element. These fit better still, and convert it first.
#ifndef HIPIFY_VECTOR_PROXIES_H
#define HIPIFY_VECTOR_PROXIES_H

#if defined(__HIP__) && defined(__cplusplus)
extern "C++" {
#include <hip/hip_vector_types.h>
#include <type_traits>

namespace hipify {
template <class Element> struct proxied {};
template <class T, unsigned Size> struct proxied<HIP_vector_type<T, Size>> { typedef HIP_vector_type<T, Size> type; };
template <class Element> struct proxied<const Element> : proxied<Element> {};
template <class Proxy, class Element>
using value_of_proxy = typename std::enable_if<std::is_convertible<Proxy, Element>::value, typename proxied<Element>::type>::type;
}  // namespace hipify

#define HIPIFY_PROXY_TEMPLATE \
  template <class T, unsigned Size, template <class...> class Proxy, class Element, class... Rest, class Value = hipify::value_of_proxy<Proxy<Element, Rest...>, Element>>
#define HIPIFY_THROUGH_PROXY(symbol)                                                                                                  \
  HIPIFY_PROXY_TEMPLATE __host__ __device__ auto operator symbol(const HIP_vector_type<T, Size> &a, const Proxy<Element, Rest...> &b) \
      -> decltype(a symbol Value()) {                                                                                                 \
    const Value value = b;                                                                                                            \
    return a symbol value;                                                                                                            \
  }                                                                                                                                   \
  HIPIFY_PROXY_TEMPLATE __host__ __device__ auto operator symbol(const Proxy<Element, Rest...> &a, const HIP_vector_type<T, Size> &b) \
      -> decltype(Value() symbol b) {                                                                                                 \
    const Value value = a;                                                                                                            \
    return value symbol b;                                                                                                            \
  }
HIPIFY_THROUGH_PROXY(+) HIPIFY_THROUGH_PROXY(-) HIPIFY_THROUGH_PROXY(*) HIPIFY_THROUGH_PROXY(/)
#undef HIPIFY_THROUGH_PROXY
#undef HIPIFY_PROXY_TEMPLATE
}
#endif
#endif
