// Lamplighter. Walk through the town with W, A, S and D, and have all its lamps burning at once. P pauses.
// A lamp burns down, so plan your round. Ghosts hunt you in the dark, but they cannot enter the light.
#include "retro.h"
#include "art.h"

enum { WIDTH = 16, HEIGHT = 10, SQUARES = WIDTH * HEIGHT, TOP_ROW = 2 };
enum { MOST_LAMPS = 6, MOST_GHOSTS = 4, TOWN_COUNT = 3, FRAMES_PER_TURN = 8 };
// In turns.
enum { FULL_OIL = 100, LEAST_OIL = 64, LOW_OIL = 20, REST = 10, GHOST_DELAY = 8 };
enum { LAMP_POINTS = 10, GHOST_POINTS = 25, NIGHT_POINTS = 100 };
#define MOST_POINTS 60000u
enum { DARK, DIM, LIT };
enum { READY, PLAYING, PAUSED, CAUGHT, DAWN, OVER };

// # house, T tree, ~ water, L lamp, G grave, @ start. No square is next to two lamps, and no grave is next to one.
static const char TOWNS[TOWN_COUNT][SQUARES + 1] = {
  "#####TT##TT#####"
  "#@.....##......#"
  "#.##L#....#L##.#"
  "#.##.#.~~.#.##.#"
  "#......~~......#"
  "T.TT.#....#.TT.T"
  "#.##.#.##.#.##.#"
  "#...L..##..L...#"
  "#.##.#....#.##G#"
  "####T######T####",

  "##T###~~~###T###"
  "#@..L.~~~..L...#"
  "#.#.#......#.#.#"
  "#.#.#.~~~#.#.#.T"
  "T......L.......T"
  "#.##.#~~~#.##T.#"
  "#.##.#~~~#.....#"
  "#..L.......#L#.#"
  "#T...#~~~#....G#"
  "######~~~###TT##",

  "TTT####TT####TTT"
  "T@.....L.......T"
  "#.##.#T#T#.##L.#"
  "#.L..........#.#"
  "#.##.#.~~#.#...#"
  "#....#.~~..#.#.#"
  "#.T#.....#...L.#"
  "#.L..#T#L#.##..#"
  "T..#..........GT"
  "TTT####TT####TTT",
};

// Up, left, down and right, as steps from one square to the next.
static const s8 STEPS[4] = {-WIDTH, -1, WIDTH, 1};

struct lamp {
  u8 square, oil;
};

struct ghost {
  u8 square;
  s8 step;
  // The turns until it rises from the grave.
  u8 delay;
};

u8 town[SQUARES], light[SQUARES];
struct lamp lamps[MOST_LAMPS];
struct ghost ghosts[MOST_GHOSTS];
u8 lamp_count, lamps_lit, ghost_count, home, grave;
u8 walker;
s8 heading, wanted;
u8 state, rest, turns, night, lives;
u16 score, best, seed;

// Drawing

void draw_letter(u8 column, u8 row, char letter, u8 colours) {
  draw_cell(column, row, LETTERS[(letter == ' ' ? BLANK : letter) - '0'], colours);
}

void draw_text(u8 column, u8 row, const char *text, u8 colours) {
  while (*text) draw_letter(column++, row, *text++, colours);
}

void draw_number(u8 column, u8 row, u16 number, u8 digits) {
  while (digits > 0) {
    draw_letter(column + --digits, row, '0' + number % 10u, LIGHT(WHITE));
    number /= 10u;
  }
}

// The bottom row, with the text in its middle.
void announce(const char *text, u8 colours) {
  u8 length = 0;
  while (text[length]) length++;
  u8 first = (u8)(COLUMNS - length) >> 1;
  for (u8 column = 0; column < COLUMNS; column++)
    draw_letter(column, ROWS - 1, column >= first && column < first + length ? text[column - first] : ' ', colours);
}

void draw_status(void) {
  for (u8 life = 0; life < 3; life++)
    draw_letter(13 + life, 0, HEART, life < lives ? LIGHT(RED) : INK(BLUE));
  for (u8 lamp = 0; lamp < MOST_LAMPS; lamp++)
    draw_letter(17 + lamp, 0, lamp < lamp_count ? SMALL_LAMP : ' ', lamp < lamps_lit ? LIGHT(YELLOW) : INK(BLUE));
  draw_number(6, 0, score, 5);
  draw_number(30, 0, night, 2);
}

struct ghost *ghost_at(u8 square) {
  for (u8 index = 0; index < ghost_count; index++)
    if (ghosts[index].square == square && ghosts[index].delay == 0) return &ghosts[index];
  return 0;
}

void draw_square(u8 square) {
  u8 picture = town[square];
  if (square == walker) picture = heading && turns & 1 ? STRIDER : WALKER;
  if (ghost_at(square)) picture = GHOST;
  const u8 *colours = COLOURS[picture][light[square]];
  u8 column = (square & (WIDTH - 1)) * 2;
  u8 row = TOP_ROW + (square >> 4) * 2;
  draw_cell(column, row, PICTURES[picture][0], colours[0]);
  draw_cell(column + 1, row, PICTURES[picture][1], colours[0]);
  draw_cell(column, row + 1, PICTURES[picture][2], colours[1]);
  draw_cell(column + 1, row + 1, PICTURES[picture][3], colours[1]);
}

// Rules

u8 random_byte(void) {
  seed = seed * 25173u + 13849u;
  return seed >> 8;
}

void add_points(u8 points) {
  score = score < MOST_POINTS - points ? score + points : MOST_POINTS;
}

u8 is_open(u8 square) {
  return town[square] == STREET || town[square] == LAMP || town[square] == GRAVE;
}

void bury(struct ghost *ghost, u8 delay) {
  ghost->square = grave;
  ghost->step = 0;
  ghost->delay = delay;
}

// A lamp reaches the nine squares around it. A ghost that is caught there goes back to its grave.
void shine(u8 middle, u8 level) {
  for (s8 down = -WIDTH; down <= WIDTH; down += WIDTH) {
    for (s8 across = -1; across <= 1; across++) {
      u8 square = middle + down + across;
      for (struct ghost *ghost = ghost_at(square); ghost; ghost = ghost_at(square)) {
        bury(ghost, 2 * GHOST_DELAY);
        add_points(GHOST_POINTS);
      }
      light[square] = level;
      draw_square(square);
    }
  }
}

// The night starts again, with every lamp out.
void begin_night(void) {
  const char *plan = TOWNS[(u8)(night - 1) % (u8)TOWN_COUNT];
  lamp_count = lamps_lit = 0;
  for (u8 square = 0; square < SQUARES; square++) {
    u8 picture = STREET;
    switch (plan[square]) {
      case '#': picture = HOUSE; break;
      case 'T': picture = TREE; break;
      case '~': picture = WATER; break;
      case 'G': picture = GRAVE; grave = square; break;
      case '@': home = square; break;
      case 'L':
        picture = LAMP;
        lamps[lamp_count].square = square;
        lamps[lamp_count++].oil = 0;
    }
    town[square] = picture;
    light[square] = DARK;
  }
  ghost_count = night < MOST_GHOSTS ? night + 1 : MOST_GHOSTS;
  for (u8 index = 0; index < ghost_count; index++) bury(&ghosts[index], index * GHOST_DELAY);
  walker = home;
  heading = wanted = 0;
  turns = 0;
  state = READY;
  for (u8 square = 0; square < SQUARES; square++) draw_square(square);
  draw_status();
  announce("LIGHT EVERY LAMP WITH W A S D", LIGHT(YELLOW));
}

void begin_game(void) {
  score = 0;
  night = 1;
  lives = 3;
  begin_night();
}

// A turn that is not possible yet is taken at the next corner.
void walk(void) {
  u8 from = walker;
  if (wanted && is_open(walker + wanted)) heading = wanted;
  if (is_open(walker + heading)) walker += heading;
  else heading = 0;
  draw_square(from);
  draw_square(walker);
}

void tend(struct lamp *lamp) {
  if (lamp->square == walker) {
    u8 before = lamp->oil;
    lamp->oil = night < 10 ? FULL_OIL - 4 * (night - 1) : LEAST_OIL;
    if (before > LOW_OIL) return;
    if (before == 0) {
      lamps_lit++;
      add_points(LAMP_POINTS);
    }
    shine(lamp->square, LIT);
    draw_status();
  } else if (lamp->oil > 0) {
    lamp->oil--;
    if (lamp->oil == LOW_OIL) shine(lamp->square, DIM);
    if (lamp->oil > 0) return;
    lamps_lit--;
    shine(lamp->square, DARK);
    draw_status();
  }
}

u8 distance(u8 a, u8 b) {
  s8 across = (a & (WIDTH - 1)) - (b & (WIDTH - 1));
  s8 down = (a >> 4) - (b >> 4);
  return (across < 0 ? -across : across) + (down < 0 ? -down : down);
}

// It takes the dark square that is nearest to the walker, give or take a little. It turns back only if it must.
void haunt(struct ghost *ghost) {
  u8 from = ghost->square;
  u8 least = 255;
  s8 chosen = 0;
  for (u8 way = 0; way < 4; way++) {
    u8 next = from + STEPS[way];
    if (!is_open(next) || light[next] != DARK) continue;
    u8 cost = STEPS[way] == -ghost->step ? 100 : distance(next, walker) + (random_byte() & 3);
    if (cost < least) {
      least = cost;
      chosen = STEPS[way];
    }
  }
  ghost->step = chosen;
  ghost->square += chosen;
  draw_square(from);
  draw_square(ghost->square);
}

// Ghosts move on every second turn, and from the fourth night on three turns in four.
void move_ghosts(void) {
  u8 moving = turns & (night < 4 ? 1 : 3);
  for (u8 index = 0; index < ghost_count; index++) {
    struct ghost *ghost = &ghosts[index];
    if (ghost->delay > 0) {
      if (--ghost->delay == 0) draw_square(grave);
    } else if (moving) haunt(ghost);
  }
}

void end_round(u8 next_state, const char *text, u8 colours) {
  state = next_state;
  rest = REST;
  if (score > best) best = score;
  draw_status();
  announce(text, colours);
}

void play(void) {
  turns++;
  walk();
  for (u8 index = 0; index < lamp_count; index++) tend(&lamps[index]);
  if (lamps_lit == lamp_count) {
    add_points(NIGHT_POINTS);
    end_round(DAWN, "THE TOWN SLEEPS SAFELY", LIGHT(GREEN));
    return;
  }
  // Without this test, the walker and a ghost could pass through each other.
  if (!ghost_at(walker)) move_ghosts();
  if (!ghost_at(walker)) return;
  if (--lives > 0) end_round(CAUGHT, "A GHOST HAS CAUGHT YOU", LIGHT(CYAN));
  else {
    end_round(OVER, "GAME OVER  BEST 00000  ENTER", LIGHT(RED));
    draw_number(18, ROWS - 1, best, 5);
  }
}

s8 step_for(char key) {
  return key == 'w' ? -WIDTH : key == 'a' ? -1 : key == 's' ? WIDTH : key == 'd' ? 1 : 0;
}

WHOLE void take_turn(void) {
  char key = read_key();
  s8 step = step_for(key);
  if (step) wanted = step;
  switch (state) {
    case READY:
    case PAUSED:
      // The time that the player takes makes each game different.
      if (state == READY) random_byte();
      if (!step && key != 'p' && key != '\n') break;
      state = PLAYING;
      announce("LAMPLIGHTER", LIGHT(BLUE));
      break;
    case PLAYING:
      if (key != 'p') play();
      else end_round(PAUSED, "PAUSED", LIGHT(WHITE));
      break;
    case CAUGHT:
    case DAWN:
      if (--rest > 0) break;
      if (state == DAWN && night < 99) night++;
      begin_night();
      break;
    case OVER:
      if (key == '\n') begin_game();
  }
}

int main(void) {
  open_screen();
  draw_text(0, 0, "SCORE", INK(WHITE));
  draw_text(24, 0, "NIGHT", INK(WHITE));
  begin_game();
  for (;;) {
    take_turn();
    wait_frames(FRAMES_PER_TURN);
  }
}
