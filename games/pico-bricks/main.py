# Bricks, for a Raspberry Pi Pico with a 128 x 64 OLED, three buttons and a buzzer.
#
#   Left, Right  move the bat        A  serve, or play again
#
# Nothing describes the wiring. The board works it out from the pins and the names below.

import random
import time
from machine import I2C, PWM, Pin
from ssd1306 import SSD1306_I2C

oled = SSD1306_I2C(128, 64, I2C(0, scl=Pin(5), sda=Pin(4), freq=400_000))
button_left = Pin(10, Pin.IN, Pin.PULL_UP)
button_right = Pin(11, Pin.IN, Pin.PULL_UP)
button_a = Pin(12, Pin.IN, Pin.PULL_UP)
buzzer = PWM(Pin(15))
led = Pin("LED", Pin.OUT)

WIDTH, HEIGHT, TOP = 128, 64, 10
BRICK_WIDTH, BRICK_HEIGHT, FIRST_ROW, ROWS = 16, 5, 3, 3
BAT_WIDTH, BAT_Y, BAT_SPEED = 22, 61, 3
BALL = 2
FRAME_MS = 33


def is_down(button):
    return button.value() == 0


def beep(hz):
    """It lasts until the next frame."""
    buzzer.freq(hz)
    buzzer.duty_u16(16384)


class Game:
    def __init__(self):
        self.score = 0
        self.lives = 3
        self.speed = 1.2
        self.bat = (WIDTH - BAT_WIDTH) // 2
        self.build_wall()

    def build_wall(self):
        self.bricks = {(column, FIRST_ROW + row) for column in range(WIDTH // BRICK_WIDTH) for row in range(ROWS)}
        self.serving = True

    def step(self):
        self.bat += BAT_SPEED * (is_down(button_right) - is_down(button_left))
        self.bat = max(0, min(WIDTH - BAT_WIDTH, self.bat))
        if not self.serving:
            self.move_ball()
            return
        self.x, self.y = self.bat + (BAT_WIDTH - BALL) / 2, BAT_Y - BALL
        if is_down(button_a):
            self.dx, self.dy = random.choice((-0.7, 0.7)), -self.speed
            self.serving = False

    def move_ball(self):
        if not 0 <= self.x + self.dx <= WIDTH - BALL or self.breaks_brick(self.x + self.dx, self.y):
            self.dx = -self.dx
        if self.y + self.dy < TOP or self.breaks_brick(self.x, self.y + self.dy):
            self.dy = -self.dy
        self.x = max(0, min(WIDTH - BALL, self.x + self.dx))
        self.y += self.dy
        if self.dy > 0 and BAT_Y <= self.y + BALL < HEIGHT and -BALL < self.x - self.bat < BAT_WIDTH:
            # The nearer to an end of the bat, the flatter the ball leaves it.
            self.dx, self.dy = (self.x + BALL / 2 - self.bat - BAT_WIDTH / 2) / 6, -self.speed
            beep(440)
        elif self.y >= HEIGHT:
            self.lives -= 1
            self.serving = True
            beep(110)
        if not self.bricks:
            self.speed = min(self.speed + 0.3, 2.7)
            self.build_wall()

    def breaks_brick(self, x, y):
        brick = (int(x + BALL / 2) // BRICK_WIDTH, int(y + BALL / 2) // BRICK_HEIGHT)
        if brick not in self.bricks:
            return False
        self.bricks.remove(brick)
        self.score += 1
        beep(880)
        return True

    def draw(self):
        oled.fill(0)
        oled.text(str(self.score), 0, 0)
        for life in range(self.lives):
            oled.fill_rect(WIDTH - 4 - 6 * life, 2, 4, 4, 1)
        oled.hline(0, TOP - 1, WIDTH, 1)
        for column, row in self.bricks:
            oled.fill_rect(column * BRICK_WIDTH + 1, row * BRICK_HEIGHT, BRICK_WIDTH - 2, BRICK_HEIGHT - 1, 1)
        if self.lives:
            oled.fill_rect(self.bat, BAT_Y, BAT_WIDTH, 2, 1)
            oled.fill_rect(int(self.x), int(self.y), BALL, BALL, 1)
        if self.serving:
            oled.text("Press A" if self.lives else "Game over", 36 if self.lives else 28, 40)
        oled.show()


game = Game()
was_down = False
while True:
    began = time.ticks_ms()
    buzzer.duty_u16(0)
    if game.lives:
        game.step()
    elif was_down and not is_down(button_a):
        game = Game()
        game.step()
    was_down = is_down(button_a)
    led.value(game.serving)
    game.draw()
    time.sleep_ms(max(0, FRAME_MS - time.ticks_diff(time.ticks_ms(), began)))
