/* A table, a line at a time. */
#include <stdio.h>

#include "rounds.h"

static unsigned one_round(void) {
  int written = 0;
  for (int line = 0; line < 12; ++line) {
    const unsigned value = next_random();
    written += printf("%3d %-6s %10u %#010x\n", line, value & 1 ? "odd" : "even", value, value);
  }
  return (unsigned)written;
}
