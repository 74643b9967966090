// Arguments, the console and the exit code.
#include <stdio.h>

int main(int argc, char **argv) {
  int count, sum = 0, c;
  char name[20];
  double scale;
  printf("%d %s> ", argc, argv[argc - 1]);
  if (scanf("%19s %lf %d", name, &scale, &count) != 3) return 1;
  for (int value; count-- > 0 && scanf("%d", &value) == 1;) sum += value;
  printf("%s %.2f\n", name, sum * scale);
  while ((c = getchar()) != '.' && c != EOF) putchar(c);
  return sum;
}
