/* Five bodies pull on one another: doubles, with square roots and divisions. */
#include <math.h>
#include <stdio.h>

#define BODIES 5

static struct { double place[3], speed[3], mass; } bodies[BODIES];

static void advance(double time) {
  for (int one = 0; one < BODIES; one++) {
    for (int other = one + 1; other < BODIES; other++) {
      double apart[3], squared = 0.01;
      for (int axis = 0; axis < 3; axis++) {
        apart[axis] = bodies[one].place[axis] - bodies[other].place[axis];
        squared += apart[axis] * apart[axis];
      }
      double pull = time / (squared * sqrt(squared));
      for (int axis = 0; axis < 3; axis++) {
        bodies[one].speed[axis] -= apart[axis] * bodies[other].mass * pull;
        bodies[other].speed[axis] += apart[axis] * bodies[one].mass * pull;
      }
    }
  }
  for (int one = 0; one < BODIES; one++) {
    for (int axis = 0; axis < 3; axis++) bodies[one].place[axis] += time * bodies[one].speed[axis];
  }
}

int main(void) {
  for (int one = 0; one < BODIES; one++) {
    bodies[one].mass = one == 0 ? 40 : 0.01 * one;
    bodies[one].place[one % 3] = 3 * one;
    bodies[one].speed[(one + 1) % 3] = one == 0 ? 0 : 3.5 / sqrt(one);
  }
  for (int step = 0; step < 100000; step++) advance(0.001);
  printf("%.12f\n", bodies[1].place[0]);
  return 0;
}
