/* The product of two matrices. */
#include "rounds.h"

enum { kSide = 24 };
static unsigned a[kSide][kSide], b[kSide][kSide], product[kSide][kSide];

static unsigned one_round(void) {
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      a[row][column] = next_random() & 0xff;
      b[column][row] = next_random() & 0xff;
    }
  }
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      unsigned sum = 0;
      for (int k = 0; k < kSide; ++k) sum += a[row][k] * b[k][column];
      product[row][column] = sum;
    }
  }
  return product[next_random() & 15][3];
}
