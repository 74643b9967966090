/* Fourier transforms of a made-up sound: floats, with the C library's sines and logarithms. */
#include <math.h>
#include <stdio.h>

#define SIZE 1024
#define TURN 6.2831853f

static float real[SIZE], imaginary[SIZE];

/* The results come out in the order of their indexes' reversed bits. */
static void transform(void) {
  for (int half = SIZE / 2; half > 0; half /= 2) {
    for (int first = 0; first < half; first++) {
      float cosine = cosf(TURN * first / (2 * half)), sine = -sinf(TURN * first / (2 * half));
      for (int at = first; at < SIZE; at += 2 * half) {
        float x = real[at] - real[at + half], y = imaginary[at] - imaginary[at + half];
        real[at] += real[at + half];
        imaginary[at] += imaginary[at + half];
        real[at + half] = x * cosine - y * sine;
        imaginary[at + half] = x * sine + y * cosine;
      }
    }
  }
}

int main(void) {
  float loudness = 0;
  for (int round = 0; round < 250; round++) {
    for (int at = 0; at < SIZE; at++) {
      real[at] = sinf(TURN * at * (round + 1.5f) / SIZE / 8) + (at % 7) / 7.0f;
      imaginary[at] = 0;
    }
    transform();
    for (int at = 0; at < SIZE; at++) loudness += logf(1 + real[at] * real[at] + imaginary[at] * imaginary[at]);
  }
  printf("%.3f\n", loudness);
  return 0;
}
