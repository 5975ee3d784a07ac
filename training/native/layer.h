/* A layer of a network in 8-bit integers. Its inputs are at most 127, so no sum of two overflows. */
enum { LANES = 8, TILE_ROWS = 6, TILE_COLUMNS = 2 * LANES };

typedef struct {
  const int8_t *weight; /* by tile of columns, four inputs, column, and input */
  const float *scale, *bias;
  int32_t inputs, outputs;
} Layer;

static inline __m256i add_products(__m256i sums, __m256i inputs, __m256i weights) {
#if defined __AVX512VNNI__ && defined __AVX512VL__
  /* GCC 12 copies the sums at every step if this is written as the intrinsic. */
  __asm__("vpdpbusd %2, %1, %0" : "+v"(sums) : "v"(inputs), "v"(weights));
  return sums;
#else
  const __m256i pairs = _mm256_maddubs_epi16(inputs, weights);
  return _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
#endif
}

static inline void store_rectified(uint8_t *to, __m256 low, __m256 high) {
  const __m256i words = _mm256_permute4x64_epi64(
      _mm256_packs_epi32(_mm256_cvtps_epi32(low), _mm256_cvtps_epi32(high)), 0xd8);
  const __m128i bytes =
      _mm_packs_epi16(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
  _mm_storeu_si128((__m128i *)to, _mm_max_epi8(bytes, _mm_setzero_si128()));
}

/* Writes `floats`, or else `bytes` after a ReLU. With `shared`, each row starts from its owner's row
   of that, in place of the bias. Every array must have room for a whole last tile of rows. */
static inline __attribute__((always_inline)) void
apply(const Layer *layer, const uint8_t *inputs, int rows, const float *shared, const int *owner,
      float *floats, uint8_t *bytes) {
  const int depth = layer->inputs, width = layer->outputs;
  for (int column = 0; column < width; column += TILE_COLUMNS)
    for (int top = 0; top < rows; top += TILE_ROWS) {
      const __m256i *weights = (const __m256i *)(layer->weight + column * depth);
      __m256i low[TILE_ROWS] = {0}, high[TILE_ROWS] = {0};
      for (int at = 0; at < depth; at += 4, weights += 2) {
        const __m256i left = _mm256_loadu_si256(weights), right = _mm256_loadu_si256(weights + 1);
#pragma GCC unroll 6
        for (int row = 0; row < TILE_ROWS; row++) {
          int32_t four;
          memcpy(&four, inputs + (top + row) * depth + at, 4);
          low[row] = add_products(low[row], _mm256_set1_epi32(four), left);
          high[row] = add_products(high[row], _mm256_set1_epi32(four), right);
        }
      }
#pragma GCC unroll 6
      for (int row = 0; row < TILE_ROWS; row++) {
        const float *start = (shared ? shared + owner[top + row] * width : layer->bias) + column;
        const float *scale = layer->scale + column;
        const __m256 left = _mm256_fmadd_ps(_mm256_cvtepi32_ps(low[row]), _mm256_loadu_ps(scale),
                                            _mm256_loadu_ps(start));
        const __m256 right = _mm256_fmadd_ps(_mm256_cvtepi32_ps(high[row]), _mm256_loadu_ps(scale + LANES),
                                             _mm256_loadu_ps(start + LANES));
        const int at = (top + row) * width + column;
        if (floats) _mm256_storeu_ps(floats + at, left), _mm256_storeu_ps(floats + at + LANES, right);
        else store_rectified(bytes + at, left, right);
      }
    }
}
