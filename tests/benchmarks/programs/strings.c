/* Splits a text into words, and looks each one up in the text. */
#include <string.h>

#include "rounds.h"

static char text[600];
static char words[sizeof text];

static unsigned one_round(void) {
  for (unsigned i = 0; i + 1 < sizeof text; ++i) text[i] = "etaoin  "[next_random() & 7];
  strcpy(words, text);
  unsigned sum = 0;
  for (const char* word = strtok(words, " "); word != NULL; word = strtok(NULL, " ")) {
    sum += (unsigned)(strstr(text, word) - text) + strlen(word) + (strcmp(word, "note") < 0);
  }
  return sum;
}
