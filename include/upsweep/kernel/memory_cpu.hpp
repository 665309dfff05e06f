// The parts of memory.hpp for CPU runtimes that compile with Clang.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file memory_cpu{"memory_cpu.hpp", __LINE__, R"CL(
// PoCL pages in constants when they are first read, and a load under an empty AVX-512 mask does not:
// it takes 100 ns each time. A search that finds nothing would do only such loads.
constant int any_constant = 0;
#define ON_ENTRY (*(volatile constant int*)&any_constant)
#define HIDDEN_ZERO env->unused  // which is ON_ENTRY

// For a rare case that many places call: a copy in each would take seconds to compile. Pass it a
// copy of `env`, which then stays in registers, and no local memory, which crashes PoCL 3.1.
#define SHARED_CODE static __attribute__((noinline))

// Views 16 elements of a chunk as one vector.
#define FOR_LANES(j) UNROLL for (uint j = 0; j < CHUNK; j += 16)
#define EACH_LANE(T) (T)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#define LANES(T) __typeof__(({ typedef T __attribute__((ext_vector_type(16))) all; (all)0; }))
#define GET_LANES(T, from) ({ LANES(T) got; __builtin_memcpy(&got, from, sizeof(got)); got; })
#define PUT_LANES(T, to, lanes) \
  { const LANES(T) put = lanes; __builtin_memcpy(to, &put, sizeof(put)); }
#define COPY_CHUNK(T, to, from) __builtin_memcpy(to, from, CHUNK * sizeof(T));

INLINE bool any_flag(const uchar* flags) {
  ulong words[2] = {0, 0};
  __builtin_memcpy(words, flags, CHUNK < 16 ? CHUNK : 16);
  return (words[0] | words[1]) != 0;
}

#if defined(__AVX512F__) && defined(__BMI2__) && CHUNK == 16
INLINE uint flag_bits(const uchar* flags) {
  return __builtin_ia32_pmovmskb128((char16)(GET_LANES(uchar, flags) != (uchar16)0));
}

// Stores those of a chunk's 4- or 8-byte elements whose bits are set. The rest of a chunk's length
// is overwritten too.
#define COMPRESS(to, from, bits) compress((local uchar*)(to), (uchar*)(from), bits, sizeof(*(from)))
INLINE void compress(local uchar* to, const uchar* from, uint bits, const uint element_bytes) {
  typedef int __attribute__((vector_size(64), aligned(1), may_alias)) ints;
  if (element_bytes == 8) bits = 3 * __builtin_ia32_pdep_si(bits, 0x55555555);
  UNROLL for (uint part = 0; part < element_bytes / 4; ++part, bits >>= 16) {
    const ints words = ((const ints*)from)[part];
    *(local ints*)to = __builtin_ia32_compresssi512_mask(words, words, bits);
    to += 4 * popcount(bits & 0xffff);
  }
}
#endif

INLINE void order_memory() { __atomic_thread_fence(__ATOMIC_ACQ_REL); }

// A CPU moves a vector at any address, once the compiler knows that it may be misaligned.
#define READ_UNALIGNED(T, Word, chunk, from) {                                     \
    typedef Word __attribute__((aligned(1))) loose;                                \
    FOR_WORDS(w, T, Word) chunk.words[w] = ((global const loose*)(from))[w];       \
  }
#define WRITE_UNALIGNED(T, Word, to, chunk) {                                      \
    typedef Word __attribute__((aligned(1))) loose;                                \
    FOR_WORDS(w, T, Word) ((global loose*)(to))[w] = chunk.words[w];               \
  }
#define WRITE_STREAMED(T, Word, to, chunk)                                         \
  FOR_WORDS(w, T, Word) __builtin_nontemporal_store(chunk.words[w], (global Word*)(to) + w);
// Into the second-level cache. An address past the buffer's end is harmless.
#define PREFETCH_CHUNK(T, from)                                                    \
  UNROLL for (uint byte = 0; byte < CHUNK * sizeof(T); byte += 64) {               \
    __builtin_prefetch((const void*)((size_t)(from) + byte), 0, 2);                \
  }
)CL"};

}  // namespace upsweep::detail::kernels
