// What compilers do with calls, in one freestanding program. It prints a line that is the same on
// every machine. With -DFAULT=N it then goes wrong.
#define SEPARATE __attribute__((noinline))
typedef unsigned Number;

static long system_call(long number, long a, long b, long c) {
#if defined __x86_64__
  __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c) : "rcx", "r11", "memory");
  return number;
#define WRITE 1
#define EXIT 60
#elif defined __mips__
  register long n __asm__("$2") = number, x __asm__("$4") = a, y __asm__("$5") = b,
                  z __asm__("$6") = c;
  __asm__ volatile("syscall" : "+r"(n) : "r"(x), "r"(y), "r"(z) : "$3", "$7", "memory");
  return n;
#define WRITE 4004
#define EXIT 4001
#else
#if defined __riscv
  register long n __asm__("a7") = number, x __asm__("a0") = a, y __asm__("a1") = b,
                  z __asm__("a2") = c;
  __asm__ volatile("ecall" : "+r"(x) : "r"(n), "r"(y), "r"(z) : "memory");
#else
  register long n __asm__("x8") = number, x __asm__("x0") = a, y __asm__("x1") = b,
                  z __asm__("x2") = c;
  __asm__ volatile("svc #0" : "+r"(x) : "r"(n), "r"(y), "r"(z) : "memory");
#endif
  return x;
#define WRITE 64
#define EXIT 93
#endif
}

volatile Number one = 1;  // keeps the compiler from working out the answers

void* memcpy(void* to, const void* from, __SIZE_TYPE__ size) {
  for (__SIZE_TYPE__ i = 0; i < size; ++i) ((volatile char*)to)[i] = ((const char*)from)[i];
  return to;
}

SEPARATE Number mix(Number a, Number b) { return (a ^ b) * 16777619u + (a >> 7); }
SEPARATE Number twice(Number a) { return 2 * a + one; }
SEPARATE Number only_jumped_to(Number a) { return a * a + one; }
SEPARATE Number maybe_tail(Number a) { return a & 1 ? twice(a) : a & 2 ? only_jumped_to(a) : a; }
SEPARATE Number fibonacci(Number n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
Number is_odd(Number n);
SEPARATE Number is_even(Number n) { return n == 0 ? 1 : is_odd(n - 1); }
SEPARATE Number is_odd(Number n) { return n == 0 ? 0 : is_even(n - 1); }

Number (*volatile table[])(Number) = {twice, maybe_tail, fibonacci, is_even};
SEPARATE Number dispatch(Number i, Number a) { return table[i % 4](a); }

SEPARATE Number cases(Number i, Number a) {
  switch (i % 8) {
    case 0: return a + 3;
    case 1: return twice(a);
    case 2: a = cases(i + 1, a);  // the table leads to the instruction after a recursive call
    case 3: return a ^ 0x55;
    case 4: return mix(a, twice(i));
    case 5: return a << 3;
    case 6: return dispatch(i, a % 7) + 1;
    default: return ~a;
  }
}

SEPARATE Number threaded(Number a) {
  static void* const steps[] = {&&add, &&call, &&add, &&done};
  void* const* volatile step = steps;
  goto** step++;
add:
  a += 7;
  goto** step++;
call:
  a = twice(a);
  goto** step++;
done:
  return a;
}

#define TEN \
  Number a, Number b, Number c, Number d, Number e, Number f, Number g, Number h, Number i, Number j
SEPARATE Number ten(TEN) { return a + 2 * b + 3 * c + d * e + f * g + h + (i << 4) + (j << 8); }
SEPARATE Number fits(TEN) { return ten(j, i, h, g, f, e, d, c, b, a); }
SEPARATE Number does_not_fit(Number a) { return fits(a, a + 1, 2, 3, 4, 5, 6, 7, a + 8, a + 9); }

SEPARATE Number many_live(TEN) {
  for (Number n = 0; n < 3 * one; ++n) {
    a = mix(a, j), b += a, c ^= b, d += c, e ^= d, f = mix(f, e), g += f, h ^= g, i += h, j ^= i;
  }
  return ten(a, b, c, d, e, f, g, h, i, j);
}

SEPARATE Number variadic(Number count, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, count);
  Number sum = 0;
  while (count-- != 0) sum = mix(sum, __builtin_va_arg(list, Number));
  __builtin_va_end(list);
  return sum;
}

SEPARATE void fill(Number* to, Number count) {
  for (Number i = 0; i < count; ++i) to[i] = 0x01010101 * (i + one);
}

SEPARATE Number red_zone(Number a) {
  volatile Number local[12];
  for (Number i = 0; i < 12; ++i) local[i] = a + i;
  return local[a % 12];
}

SEPARATE Number growing(Number n) {
  Number sum = 0;
  for (Number i = 1; i < n; ++i) {
    Number array[i * 5];
    fill(array, i * 5);
    sum += array[i];
  }
  Number* more = __builtin_alloca(n * sizeof(Number));
  fill(more, n);
  return sum + more[1];
}

SEPARATE Number large_and_aligned(Number n) {
  Number array[20000] __attribute__((aligned(64)));
  fill(array + 19990, 10);
  return array[19990 + n];
}

struct Record {
  Number fields[11];
};
SEPARATE struct Record changed(struct Record record) {
  record.fields[3] += twice(record.fields[10]);
  return record;
}

SEPARATE double halved(double x) { return x / 2; }
SEPARATE Number floating(int n) {
  const double x = n * 3.0;
  return (int)(halved(x) + halved(x + 8) * x);
}

__attribute__((cold)) SEPARATE void rarely(Number* a) { *a += one; }
SEPARATE Number mostly_returns(Number a) {
  if (__builtin_expect(a % 5 != 0, 1)) return a;
  rarely(&a);
  return twice(a) + 1;
}

SEPARATE Number overruns(Number count) {
  Number buffer[4];
  fill(buffer, count);
  return buffer[1];
}
SEPARATE Number never_ends(Number n) { return one ? mix(never_ends(n + 1), n) : 0; }

SEPARATE Number work(void) {
  Number sum = one;
  for (Number i = 0; i < 16 * one; ++i) {
    sum = mix(sum, cases(i, sum) + dispatch(i, i) + mostly_returns(i) + maybe_tail(i));
  }
  struct Record record;
  fill(record.fields, 11);
  sum = mix(sum, threaded(sum) + does_not_fit(sum) + red_zone(sum) + changed(record).fields[3]);
  sum = mix(sum, many_live(sum, one, 3, 4, 5, 6, 7, 8, 9, sum) + floating(5 * one));
  sum = mix(sum, variadic(10, sum, 2, 3, 4, 5, 6, 7, 8, 9, 10) + growing(4 * one));
  sum = mix(sum, large_and_aligned(one));
  return sum;
}

#if defined __x86_64__
__attribute__((force_align_arg_pointer))
#endif
void start(void) {
  Number sum = work();
  char line[9];
  for (int i = 8; i-- > 0; sum >>= 4) line[i] = "0123456789abcdef"[sum & 15];
  line[8] = '\n';
  const long written = system_call(WRITE, 1, (long)line, sizeof line);
  if (FAULT == 1) one = overruns(40 * one);
  if (FAULT == 2) one = never_ends(0);
  system_call(EXIT, written != sizeof line, 0, 0);
}
