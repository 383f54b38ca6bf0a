// AArch64 passes eight arguments in registers. At -O2, GCC makes a tail call only if the rest fit
// in the stack space that the caller's own arguments took.
#define SEPARATE __attribute__((noipa))

SEPARATE long sum(long a, long b, long c, long d, long e, long f, long g, long h, long i, long j) {
  return a + b + c + d + e + f + g + h + i + j;
}

SEPARATE long fits(long a, long b, long c, long d, long e, long f, long g, long h, long i, long j) {
  return sum(a, b, c, d, e, f, g, h, j + 1, i + 1);
}

SEPARATE long does_not_fit(long a) { return sum(a, a, a, a, a, a, a, a, a, a); }

void _start(void) {
  const long total = fits(1, 2, 3, 4, 5, 6, 7, 8, 9, 10) + does_not_fit(1);
  register long status __asm__("x0") = total - 67;
  register long exit_call __asm__("x8") = 93;
  __asm__ volatile("svc #0" : : "r"(status), "r"(exit_call));
  __builtin_unreachable();
}
