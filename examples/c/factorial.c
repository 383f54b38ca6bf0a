// Recursion: each level saves ra in a frame of its own.
#include <stdio.h>

unsigned factorial(unsigned n) { return n < 2 ? 1 : n * factorial(n - 1); }

int main(void) {
  printf("10! = %u\n", factorial(10));
  return 0;
}
