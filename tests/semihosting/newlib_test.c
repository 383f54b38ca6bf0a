// Uses every semihosting request through the real C library. Prints its input in capitals.
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

static void check_files(void) {
  FILE* file = fopen("first", "w+");
  assert(file && fprintf(file, "%d %s", 12345, "abc") == 9);
  assert(fseek(file, 2, SEEK_SET) == 0 && fgetc(file) == '3');
  assert(fseek(file, -2, SEEK_END) == 0 && fgetc(file) == 'b' && ftell(file) == 8);
  assert(lseek(fileno(file), -100, SEEK_CUR) == -1 && errno == EINVAL);
  assert(!isatty(fileno(file)) && fclose(file) == 0);

  assert(rename("first", "second") == 0);
  assert(!fopen("first", "r") && errno == ENOENT);
  file = fopen("second", "a");
  assert(file && fputs("!", file) >= 0 && fclose(file) == 0);
  struct stat status;
  assert(stat("second", &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 10);
  assert(remove("second") == 0 && stat("second", &status) == -1);
}

static void check_time(void) {
  struct timeval before, after;
  assert(gettimeofday(&before, NULL) == 0);
  for (volatile int i = 0; i < 1000; ++i) {
  }
  assert(gettimeofday(&after, NULL) == 0);
  assert(after.tv_sec == 0 && after.tv_usec > before.tv_usec);
}

int main(void) {
  check_files();
  check_time();
  assert(system(NULL) == 0 && system("true") == -1);
  for (int c; (c = getchar()) != EOF;) putchar(toupper(c));
  return 42;
}
