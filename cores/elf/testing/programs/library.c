// The built-in C library, and names that are also those of registers and instructions.
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct item { char key, tag, spare; };
char s1[40] = "  one, two,,Three ";
int x1 = 7, *fp = &x1;
static volatile int three = 3;
static volatile double reals[] = {0, -0.5, 2.5, 0.125, 2.675, 1e-5, 999999.5, 123456789, 1e23, 4.9e-324, 1.7e308};

__attribute__((noinline)) int f1(int n) { return n + *fp; }
__attribute__((noinline)) int add(int a, int b) { return a * b; }
static int byKey(const void *a, const void *b) { return ((struct item *)a)->key - ((struct item *)b)->key; }
static int sign(int n) { return (n > 0) - (n < 0); }

static void say(const char *format, ...) {
  char text[60];
  va_list list;
  va_start(list, format);
  printf("%d ", vsnprintf(text, sizeof text, format, list));
  va_end(list);
  puts(text);
}

int main(int argc, char **argv) {
  printf("%d %d %d %d %d %d %d %d %lld %d\n", argc, f1(1), add(three, 2), 4, 5, 6, 7, 8, LLONG_MIN, 9);
  printf("[%5d][%-5d][%05d][%+d][% d][%.3d][%.0d][%*d][%hhd][%hu]\n", -42, 42, -42, 7, 7, 7, 0, -4, 1, 200, -1);
  printf("[%#x][%#08X][%#o][%llx][%zu][%.2s][%6s][%-3c][%%]\n", 255, 0xabc, 8, 1ULL << 40, sizeof x1, s1 + 2, "é", 'c');
  for (int i = 0; i < 11; i++) printf("%.2f %.0f %+e %G %#.3g %012.4g\n", reals[i], reals[i], reals[i], reals[i], reals[i], reals[i]);
  say("%d %f %s %lld", 1, 2.5, "a text that is too long to fit into the room that there is for it", -5LL);

  for (char *word = strtok(s1, " ,"); word; word = strtok(0, " ,")) {
    char *copy = strdup(word);
    for (char *at = copy; *at; at++) *at = isupper(*at) ? tolower(*at) : toupper(*at);
    printf("%s %zu %d %d|", copy, strlen(copy), sign(strcmp(copy, word)), sign(strncmp(word, "two!", three)));
    free(copy);
  }
  char text[30], *end;
  strncpy(text, argv[1], sizeof text);
  strncat(strcat(text, "-12 0x1fz"), "3.5e1abc", three + 2);
  memmove(text + 1, text, three);
  printf("%s %s %s %zu\n", strchr(text, '-'), strrchr(text, '1'), strstr(text, "0x"), strcspn(text, "z "));
  long number = strtol(strchr(text, ' '), &end, 0);
  printf("%ld %c %d %.1f", number, *end, atoi(strchr(text, '-')), atof(end + 1));
  number = strtol("99999999999", 0, 10);
  printf(" %ld %d\n", number, errno == ERANGE);
  for (int c = 0; c < 128; c += three) printf("%d%d%d%d", !isalnum(c), !isspace(c), !ispunct(c), !isprint(c));

  short small; long long large; float real; int count;
  int found = sscanf("-7, 0x10 12345678901 2.5e1x skip abc-def", "%hd ,%i%lld%fx%*s %[a-c]%n", &small, &x1, &large, &real, text, &count);
  printf("\n%d %d %d %lld %g %s %d %d\n", found, small, x1, large, real, text, count, sscanf(" ", "%d", &x1));

  struct item items[40], wanted = {5};
  for (int i = 0; i < 40; i++) items[i] = (struct item){rand() % 9, 'A' + i};
  qsort(items, 40, sizeof *items, byKey);
  for (int i = 0; i < 40; i++) putchar(items[i].tag);
  srand(-three);
  printf(" %d %d\n", ((struct item *)bsearch(&wanted, items, 40, sizeof *items, byKey))->key, rand());

  double x = reals[2], whole, part = modf(x, &whole);
  printf("%.9f %.9f %.9f %.4f %g %g", atan2(x, 1), log(x), sin(x) * cos(x), powf(x, 0.5f), fmod(7, x), ldexp(x, three));
  printf(" %g %g %g %g %g %llu\n", round(x), rint(x), ceil(-x), whole, part, (unsigned long long)(float)(large << three));

  FILE *file = fopen("made.txt", "w+");
  fprintf(file, "%d apples\nrest", 12);
  rewind(file);
  assert(fscanf(file, "%d", &count) == 1 && ungetc(fgetc(file), file) == ' ');
  printf("%d %ld %s", count, ftell(file), fgets(text, 3, file) ? "read" : "failed");
  count = fread(text, 2, 10, file);
  printf(" %d %d %d\n", count, !feof(file), !fopen("absent.txt", "r"));
  fclose(file);
  if (freopen("given.txt", "r", stdin) && scanf("%s", text) == 1) puts(text);
  exit(300);
}
