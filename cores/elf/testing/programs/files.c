// Reading, writing, seeking and removing files.
#include <stdio.h>

int main(void) {
  char line[40];
  FILE *given = fopen("given.txt", "r"), *made = fopen("made.txt", "w");
  while (fgets(line, sizeof line, given)) fprintf(made, "<%s", line);
  fclose(made);
  made = fopen("made.txt", "a");
  fputs("end", made);
  fclose(made);
  made = fopen("made.txt", "r");
  line[fread(line, 1, sizeof line - 1, made)] = 0;
  made = fopen("changed.txt", "w+");
  fputs(line, made);
  fseek(made, 2, SEEK_SET);
  fputs("##", made);
  fflush(made);
  fseek(made, 0, SEEK_SET);
  line[fread(line, 1, sizeof line - 1, made)] = 0;
  fclose(made);
#ifdef __GLIBC__
  if (!freopen("given.txt", "r", stdin) || getchar() != 'o') return 1;
#endif
  int removed = remove("given.txt");
  printf("%s %d %d\n", line, removed, fopen("given.txt", "r") == NULL);
  return 0;
}
