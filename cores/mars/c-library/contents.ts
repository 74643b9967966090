/** The names that the built-in C library has. An assembler needs only these, and a machine loads the routines. */

import { cached } from "../../support/collections.ts";

/** Each of these has a version for `float` too, whose name ends in `f`. */
const MATH_NAMES = `sqrt cbrt fabs floor ceil trunc round rint nearbyint sin cos tan asin acos atan sinh cosh tanh
  exp exp2 log log2 log10 pow atan2 hypot fmod fmin fmax copysign lrint lround ldexp modf sincos __issignaling`;

const STREAMS = `printf fprintf sprintf snprintf vprintf vfprintf vsprintf vsnprintf scanf fscanf sscanf putchar putc fputc
  puts fputs fwrite perror getchar getc fgetc ungetc fgets fread fopen freopen fclose fflush setbuf setvbuf fseek ftell rewind feof
  ferror clearerr remove rename`;
const STRINGS = `memcpy memmove memset memcmp bcmp memchr strlen strnlen strcpy stpcpy strncpy strcat strncat strcmp strncmp
  strcasecmp strchr strrchr strstr strspn strcspn strpbrk strtok strdup atoi atol atoll atof strtol strtoul strtoll strtoull
  strtod strtof toupper tolower __ctype_b_loc __ctype_toupper_loc __ctype_tolower_loc isupper islower isalpha isdigit
  isxdigit isspace isprint isgraph isblank iscntrl ispunct isalnum`;
const GENERAL = `malloc calloc realloc free exit _exit abort __assert_fail __assert_func __stack_chk_fail __errno_location abs
  labs llabs rand srand time clock sleep usleep setjmp _setjmp longjmp __fpclassifyd __fpclassifyf`;
/** What a compiler calls where the CPU has no instruction. `#` stands for both `sf` (float) and `df` (double). */
const ARITHMETIC = `mulsi3 divsi3 udivsi3 modsi3 umodsi3 muldi3 divdi3 udivdi3 moddi3 umoddi3 ashldi3 ashrdi3 lshrdi3 clzsi2
  clzdi2 ctzsi2 ctzdi2 popcountsi2 popcountdi2 bswapsi2 bswapdi2 extendsfdf2 truncdfsf2 add#3 sub#3 mul#3 div#3 eq#2 ne#2 lt#2
  le#2 gt#2 ge#2 unord#2 fix#si fixuns#si fix#di fixuns#di floatsi# floatunsi# floatdi# floatundi#`;

/** These call a function of the program. After each such call, the service `RESUME` decides what comes next. */
export const CALLING_NAMES: readonly string[] = ["qsort", "bsearch"];
export const RESUME = 1199;

/** The number of the service that carries out each routine. */
export const routineNumbers = cached(
  (): ReadonlyMap<string, number> => new Map(routineNames().map((name, index) => [name, RESUME + 1 + index])),
);

function routineNames(): string[] {
  const words = (text: string): string[] => text.split(/\s+/);
  const arithmetic = words(ARITHMETIC).flatMap((name) => ["sf", "df"].map((mode) => `__${name.replace("#", mode)}`));
  return [
    ...words(`${STREAMS} ${STRINGS} ${GENERAL}`),
    ...CALLING_NAMES,
    ...words(MATH_NAMES).flatMap((name) => [name, `${name}f`]),
    ...new Set(arithmetic),
  ];
}

/** glibc's headers ask for some routines under names such as `__isoc99_scanf`. */
export function plainName(name: string): string {
  return name.replace(/^__isoc(?:99|23)_/, "");
}

/** The library's variables in the order in which they lie, with their bytes. All that it remembers is in these. */
// biome-ignore format: a plain list
export const VARIABLES = {
  stdin: 4, stdout: 4, stderr: 4, errno: 4, __stack_chk_guard: 4, _ctype_: 260,
  __console_files: 48, __free_blocks: 128, __random_state: 128, __strtok_rest: 4, __ctype_tables: 12,
} as const;

/** Which floats are passed in the FPU's registers. */
export type FloatPassing = "none" | "single" | "double";

/** What a machine must know of the library that a program was linked with. */
export interface LinkedLibrary {
  /** The address of the first variable. */
  variables: number;
  floats: FloatPassing;
}
