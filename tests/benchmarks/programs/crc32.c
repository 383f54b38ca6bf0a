/* CRC-32 a bit at a time, with a branch that no predictor can guess. */
#include "rounds.h"

static unsigned one_round(void) {
  unsigned crc = 0xffffffff;
  for (int byte = 0; byte < 2000; ++byte) {
    crc ^= next_random() & 0xff;
    for (int bit = 0; bit < 8; ++bit) crc = crc & 1 ? crc >> 1 ^ 0xedb88320 : crc >> 1;
  }
  return ~crc;
}
