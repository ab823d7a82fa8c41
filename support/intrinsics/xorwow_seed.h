// cuRAND and rocRAND have the same XORWOW generator, and scramble its seed with other constants: each half of the seed
// is XORed with one number and multiplied by another. This gives the seed from which rocRAND reaches cuRAND's state.
#ifndef HIPIFY_XORWOW_SEED_H
#define HIPIFY_XORWOW_SEED_H

static inline __host__ __device__ unsigned long long hipify_xorwow_seed(unsigned long long seed) {
#ifdef __HIP_PLATFORM_NVIDIA__
  return seed;
#else
  // Each factor is cuRAND's divided by rocRAND's, modulo 2^32.
  const unsigned low = (((unsigned)seed ^ 0xaad26b49u) * 2854427573u) ^ 0x2c7f967fu;
  const unsigned high = (((unsigned)(seed >> 32) ^ 0xf7dcefddu) * 337172935u) ^ 0xa03697cbu;
  return (unsigned long long)high << 32 | low;
#endif
}

#endif
