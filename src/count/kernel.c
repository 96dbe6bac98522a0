#include "count/kernel.h"

#define UNROLL _Pragma ("GCC unroll 16")
#define KERNEL_FUNCTIONS(set)                                                                      \
  set##_select, set##_intersect, set##_cross, set##_list, set##_add_lines

typedef guint64 Line __attribute__ ((vector_size (CS_KERNEL_LINE), may_alias));

static inline guint64
portable_tally (guint64 a, guint64 b)
{
  return __builtin_popcountll (a & b);
}

static inline guint64
portable_widen (guint64 word)
{
  return word;
}

static inline guint64
portable_total (guint64 word)
{
  return word;
}

static inline guint64
portable_match (const guint8 *values, guint8 state)
{
  guint64 word = 0;

  for (int i = 0; i < 64; i++)
    word |= (guint64) (values[i] == state) << i;
  return word;
}

#define KERNEL(name) portable_##name
#define TARGET
#define Vector guint64
#define SPAN CS_KERNEL_BLOCK
#define HEIGHT 2
#include "count/kernel-body.h"

static const CsKernel portable = { "portable", 1.2, 1.6, KERNEL_FUNCTIONS (portable) };

#ifdef __x86_64__
#include <immintrin.h>

typedef guint64 Words4 __attribute__ ((vector_size (32), may_alias));
typedef guint64 Words8 __attribute__ ((vector_size (64), may_alias));

#define KERNEL(name) avx2_##name
#define TARGET __attribute__ ((target ("avx2,bmi")))
#define Vector Words4
#define SPAN 124 /* then a byte of the tally is nearly full */
#define HEIGHT 2

/* Looks up each half-byte in a table held in a register (Muła, Kurz and Lemire 2018). */
static inline TARGET Vector
avx2_tally (Vector a, Vector b)
{
  __m256i table =
      _mm256_broadcastsi128_si256 (_mm_setr_epi8 (0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  __m256i low = _mm256_shuffle_epi8 (table, (__m256i) (a & 0x0f0f0f0f0f0f0f0f & b));
  __m256i high = _mm256_shuffle_epi8 (table, (__m256i) (a >> 4 & 0x0f0f0f0f0f0f0f0f & b >> 4));

  return (Vector) low + (Vector) high;
}

static inline TARGET Vector
avx2_widen (Vector bytes)
{
  return (Vector) _mm256_sad_epu8 ((__m256i) bytes, _mm256_setzero_si256 ());
}

static inline TARGET guint64
avx2_total (Vector words)
{
  return words[0] + words[1] + words[2] + words[3];
}

static inline TARGET guint64
avx2_match (const guint8 *values, guint8 state)
{
  guint64 word = 0;

  for (int half = 0; half < 2; half++) {
    __m256i same = _mm256_cmpeq_epi8 (_mm256_loadu_si256 ((const void *) (values + 32 * half)),
                                      _mm256_set1_epi8 ((char) state));

    word |= (guint64) (guint32) _mm256_movemask_epi8 (same) << (32 * half);
  }
  return word;
}

#include "count/kernel-body.h" /* NOLINT(readability-duplicate-include) */

#define KERNEL(name) avx512_##name
#define TARGET __attribute__ ((target ("avx512f,avx512bw,avx512vl,avx512vpopcntdq,bmi")))
#define Vector Words8
#define SPAN CS_KERNEL_BLOCK
#define HEIGHT 4

static inline TARGET Vector
avx512_tally (Vector a, Vector b)
{
  return (Vector) _mm512_popcnt_epi64 ((__m512i) (a & b));
}

static inline TARGET Vector
avx512_widen (Vector words)
{
  return words;
}

static inline TARGET guint64
avx512_total (Vector words)
{
  return _mm512_reduce_add_epi64 ((__m512i) words);
}

static inline TARGET guint64
avx512_match (const guint8 *values, guint8 state)
{
  return _mm512_cmpeq_epi8_mask (_mm512_loadu_si512 (values), _mm512_set1_epi8 ((char) state));
}

#include "count/kernel-body.h" /* NOLINT(readability-duplicate-include) */

static const CsKernel avx2 = { "avx2", 0.2, 0.7, KERNEL_FUNCTIONS (avx2) };
static const CsKernel avx512 = { "avx512", 0.04, 0.6, KERNEL_FUNCTIONS (avx512) };

const CsKernel *const *
cs_kernels (void)
{
  static const CsKernel *const kernels[] = { &avx512, &avx2, &portable, NULL };

  if (__builtin_cpu_supports ("avx512vpopcntdq") && __builtin_cpu_supports ("avx512bw"))
    return kernels;
  return kernels + (__builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("bmi") ? 1 : 2);
}
#else
const CsKernel *const *
cs_kernels (void)
{
  static const CsKernel *const kernels[] = { &portable, NULL };

  return kernels;
}
#endif

const CsKernel *
cs_kernel_choose (void)
{
  const char *wanted = g_getenv ("CLIQUESCOPE_KERNEL");

  for (const CsKernel *const *kernel = cs_kernels (); *kernel; kernel++)
    if (g_strcmp0 ((*kernel)->name, wanted) == 0)
      return *kernel;
  return cs_kernels ()[0];
}
