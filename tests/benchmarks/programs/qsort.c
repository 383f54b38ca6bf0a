/* The library's qsort, which calls through a pointer for each comparison. */
#include <stdlib.h>

#include "rounds.h"

enum { kCount = 400 };
static int values[kCount];

static int compare(const void* a, const void* b) {
  const int x = *(const int*)a;
  const int y = *(const int*)b;
  return (x > y) - (x < y);
}

static unsigned one_round(void) {
  for (int i = 0; i < kCount; ++i) values[i] = (int)next_random();
  qsort(values, kCount, sizeof values[0], compare);
  return (unsigned)values[kCount / 2];
}
