/* The network's forward pass, skipping the zeros. For processors with AVX2. See sparse.py. */
#include <immintrin.h>
#include <stdint.h>

enum { LANES = 8, MOST_SUMS = 12, WIDEST = 1024 };

typedef struct {
  const uint16_t *weight; /* half floats, so that the whole network stays in the cache */
  const float *bias;
  int32_t inputs, outputs;
} Layer;

/* The inputs of a layer that are above zero, which applies the ReLU too. */
typedef struct {
  int count, row[WIDEST];
  float value[WIDEST];
} Active;

/* For each set of lanes, those lanes in order. */
static int32_t lanes_of[1 << LANES][LANES];

__attribute__((constructor)) static void list_lanes(void) {
  for (int set = 0; set < 1 << LANES; set++)
    for (int lane = 0, found = 0; lane < LANES; lane++)
      if (set >> lane & 1) lanes_of[set][found++] = lane;
}

static inline int keep(Active *active, int count, __m256 values, int first_row) {
  const int set = _mm256_movemask_ps(_mm256_cmp_ps(values, _mm256_setzero_ps(), _CMP_GT_OQ));
  const __m256i lanes = _mm256_loadu_si256((const __m256i *)lanes_of[set]);
  const __m256i rows = _mm256_add_epi32(lanes, _mm256_set1_epi32(first_row));
  _mm256_storeu_si256((__m256i *)(active->row + count), rows);
  _mm256_storeu_ps(active->value + count, _mm256_permutevar8x32_ps(values, lanes));
  return count + __builtin_popcount(set);
}

static void from_floats(Active *active, const float *values, int width) {
  int count = 0;
  for (int at = 0; at < width; at += LANES)
    count = keep(active, count, _mm256_loadu_ps(values + at), at);
  active->count = count;
}

static void from_bytes(Active *active, const uint8_t *values, int width) {
  int count = 0, at = 0;
  for (; at + LANES <= width; at += LANES) {
    const __m256i whole = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)(values + at)));
    count = keep(active, count, _mm256_cvtepi32_ps(whole), at);
  }
  for (; at < width; at++) {
    active->row[count] = at;
    active->value[count] = values[at];
    count += values[at] > 0;
  }
  active->count = count;
}

/* Adds up some columns of the active rows. `vectors` is constant, so the sums are registers. */
static inline __attribute__((always_inline)) int
add_rows(const Layer *layer, const Active *active, const float *start, float *result, int column,
         const int vectors) {
  for (; column + vectors * LANES <= layer->outputs; column += vectors * LANES) {
    __m256 sums[MOST_SUMS];
    for (int v = 0; v < vectors; v++) sums[v] = _mm256_loadu_ps(start + column + v * LANES);
    for (int at = 0; at < active->count; at++) {
      const uint16_t *weights = layer->weight + active->row[at] * layer->outputs;
      const __m128i *row = (const __m128i *)(weights + column);
      const __m256 value = _mm256_set1_ps(active->value[at]);
      for (int v = 0; v < vectors; v++)
        sums[v] = _mm256_fmadd_ps(value, _mm256_cvtph_ps(_mm_loadu_si128(row + v)), sums[v]);
    }
    for (int v = 0; v < vectors; v++) _mm256_storeu_ps(result + column + v * LANES, sums[v]);
  }
  return column;
}

static void apply(const Layer *layer, const Active *active, const float *start, float *result) {
  int column = add_rows(layer, active, start, result, 0, MOST_SUMS);
  column = add_rows(layer, active, start, result, column, 8);
  column = add_rows(layer, active, start, result, column, 6);
  column = add_rows(layer, active, start, result, column, 4);
  add_rows(layer, active, start, result, column, 1);
}

void score(const Layer *layers, const float *logit, const uint8_t *positions, const uint8_t *moves,
           const int64_t *owner, int64_t count, float *logits) {
  const Layer *position = layers, *trunk = layers + 1, *summary = layers + 2, *move = layers + 3,
              *head = layers + 4;
  Active active;
  float sums[WIDEST], shared[WIDEST];
  for (int64_t at = 0; at < count; at++) {
    if (at == 0 || owner[at] != owner[at - 1]) {
      from_bytes(&active, positions + owner[at] * position->inputs, position->inputs);
      apply(position, &active, position->bias, sums);
      from_floats(&active, sums, position->outputs);
      apply(trunk, &active, trunk->bias, sums);
      from_floats(&active, sums, trunk->outputs);
      apply(summary, &active, summary->bias, shared);
      for (int unit = 0; unit < move->outputs; unit++) shared[unit] += move->bias[unit];
    }
    from_bytes(&active, moves + at * move->inputs, move->inputs);
    apply(move, &active, shared, sums);
    from_floats(&active, sums, move->outputs);
    apply(head, &active, head->bias, sums);
    __m256 total = _mm256_setzero_ps();
    for (int unit = 0; unit < head->outputs; unit += LANES) {
      const __m256 on = _mm256_max_ps(_mm256_loadu_ps(sums + unit), _mm256_setzero_ps());
      total = _mm256_fmadd_ps(on, _mm256_loadu_ps(logit + unit), total);
    }
    logits[at] = 0;
    for (int lane = 0; lane < LANES; lane++) logits[at] += total[lane];
  }
}
