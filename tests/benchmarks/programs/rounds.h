/* A workload repeats for ever, unless it is compiled with -DROUNDS=N. */
#pragma once

#ifndef ROUNDS
#define ROUNDS 0xffffffff
#endif

static volatile unsigned result;

static unsigned next_random(void) {
  static unsigned state = 1;
  state ^= state << 13;
  state ^= state >> 17;
  return state ^= state << 5;
}

static unsigned one_round(void);

int main(void) {
  for (unsigned round = 0; round != ROUNDS; ++round) result += one_round();
  return 0;
}
