// Counts timer interrupts on the red LEDs and a seven-segment display of a DE1-SoC or DE10-Lite.
#include <stdio.h>

#define DEVICE(offset) (*(volatile unsigned*)(0xFF200000 + (offset)))
#define LEDS DEVICE(0x0000)
#define HEX3_0 DEVICE(0x0020)
#define TIMER_STATUS DEVICE(0x2000)
#define TIMER_CONTROL DEVICE(0x2004)
#define TIMER_PERIOD_LOW DEVICE(0x2008)
#define TIMER_PERIOD_HIGH DEVICE(0x200C)

enum { INTERRUPT = 1, CONTINUE = 2, START = 4, STOP = 8 };  // bits of TIMER_CONTROL
enum { STATUS = 0, IENABLE = 3 };                           // control registers
enum { TIMER_IRQ = 0, CYCLES_PER_TICK = 1000, LAST_TICK = 5 };

static volatile unsigned ticks;

// Called from exceptions.s.
void handle_interrupt(void) {
  static const unsigned char segments[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D};
  TIMER_STATUS = 0;
  if (++ticks == LAST_TICK) TIMER_CONTROL = STOP;
  LEDS = ticks;
  HEX3_0 = segments[ticks];
}

int main(void) {
  TIMER_PERIOD_LOW = CYCLES_PER_TICK - 1;
  TIMER_PERIOD_HIGH = 0;
  TIMER_CONTROL = INTERRUPT | CONTINUE | START;
  __builtin_wrctl(IENABLE, 1 << TIMER_IRQ);
  __builtin_wrctl(STATUS, 1);
  while (ticks < LAST_TICK) {
  }
  printf("%u ticks\n", ticks);
  return 0;
}
