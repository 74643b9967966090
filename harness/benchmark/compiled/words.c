/* Makes up words, counts them in a hash table and sorts them. Most of its time is in calls to the C library. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BUCKETS 4096
#define WORDS 5000

struct entry { struct entry *next; char *word; unsigned count; };

static struct entry *buckets[BUCKETS], *entries[WORDS];
static unsigned seed = 1, used;

static void count(const char *word) {
  unsigned hash = 5381;
  for (const char *at = word; *at; at++) hash = hash * 33 + *at;
  struct entry **bucket = &buckets[hash % BUCKETS], *entry = *bucket;
  while (entry && strcmp(entry->word, word) != 0) entry = entry->next;
  if (!entry) {
    entry = entries[used++] = malloc(sizeof *entry);
    *entry = (struct entry){*bucket, strcpy(malloc(strlen(word) + 1), word), 0};
    *bucket = entry;
  }
  entry->count++;
}

static int compare(const void *left, const void *right) {
  const struct entry *a = *(struct entry *const *)left, *b = *(struct entry *const *)right;
  return a->count != b->count ? (int)(b->count - a->count) : strcmp(a->word, b->word);
}

int main(void) {
  unsigned sum = 0;
  for (int round = 0; round < 40 * LENGTH; round++) {
    for (int each = 0; each < WORDS; each++) {
      char word[16];
      seed = seed * 1664525 + 1013904223;
      snprintf(word, sizeof word, "word%u", (seed >> 8) % WORDS);
      count(word);
    }
    qsort(entries, used, sizeof *entries, compare);
    sum = sum * 31 + entries[0]->count + entries[used / 2]->word[4];
  }
  printf("%u\n", sum);
  return 0;
}
