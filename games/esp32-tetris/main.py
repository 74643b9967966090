# Tetris for an ESP32 with an ST7735 panel and eight buttons.
#
# The wiring, the 10 x 16 well and the colours are those of "Simple Tetris" by JarutEx (2021).
# The code is our own, and adds collisions, row clearing, a score, a preview, fast drops and an end.
#
#   Left, Right  move          A  turn clockwise       M2  pause
#   Down         fall faster   B  turn the other way   M1  quit
#   Up           drop
#
# `Game` holds the rules and knows nothing of the hardware. `Screen`, `Button` and `Speaker` know nothing
# of the rules. `play`, at the end, joins them.

import framebuf
import random
import st7735
import time
from machine import PWM, SPI, Pin, Timer
from st7735 import BLACK, WHITE, color565

# ---------------------------------------------------------------- The rules

COLUMNS = 10
ROWS = 16
POINTS = (0, 100, 300, 500, 800)  # for so many rows at once, times the level
ROWS_A_LEVEL = 10

# Each piece lies flat in a square box, and turns with that box. A cell of the well holds 0 when it is
# empty, and otherwise the place in this table of the piece that filled it.
NAMES = ".ILJTSZO"
BOXES = (
    (),
    ("....", "####", "....", "...."),
    ("..#", "###", "..."),
    ("#..", "###", "..."),
    (".#.", "###", "..."),
    (".##", "##.", "..."),
    ("##.", ".##", "..."),
    ("##", "##"),
)

# A piece with no room to turn is tried in these places nearby, in order.
NUDGES = ((0, 0), (-1, 0), (1, 0), (0, 1), (0, -1), (-2, 0), (2, 0))


def four_turns(box):
    """The (x, y) of a piece's squares, after no, one, two and three clockwise turns."""
    turns = [[(x, y) for y, row in enumerate(box) for x, mark in enumerate(row) if mark == "#"]]
    for _ in range(3):
        turns.append([(len(box) - 1 - y, x) for x, y in turns[-1]])
    return turns


SHAPES = [four_turns(box) for box in BOXES]


class Game:
    def __init__(self):
        self.well = [bytearray(COLUMNS) for _ in range(ROWS)]
        self.score = 0
        self.lines = 0
        self.bag = []
        self.next = self.deal()
        self.enter()

    def level(self):
        return 1 + self.lines // ROWS_A_LEVEL

    def fall_ms(self):
        """How long a piece stays on each row: a second at first, and a fifth less with each level."""
        return max(60, round(1000 * 0.8 ** (self.level() - 1)))

    def deal(self):
        """Pieces come out of a bag of all seven, so that none is ever long in coming."""
        if not self.bag:
            self.bag = list(range(1, len(BOXES)))
        return self.bag.pop(random.randrange(len(self.bag)))

    def enter(self):
        """Brings the next piece in at the top. The game is over if it has no room there."""
        self.piece, self.next = self.next, self.deal()
        self.turns = 0
        self.x = (COLUMNS - len(BOXES[self.piece])) // 2
        self.y = -SHAPES[self.piece][0][0][1]
        self.over = not self.fits(self.x, self.y, 0)

    def squares(self, down=0):
        """The column and row of each square of the falling piece."""
        return [(self.x + x, self.y + y + down) for x, y in SHAPES[self.piece][self.turns]]

    def fits(self, left, top, turns):
        for x, y in SHAPES[self.piece][turns]:
            x += left
            y += top
            if not (0 <= x < COLUMNS and 0 <= y < ROWS) or self.well[y][x]:
                return False
        return True

    def move(self, right, down, turn=0):
        """Moves the piece if it has room, and says whether it did."""
        turns = (self.turns + turn) % 4
        if not self.fits(self.x + right, self.y + down, turns):
            return False
        self.x += right
        self.y += down
        self.turns = turns
        return True

    def turn(self, direction):
        return any(self.move(right, down, direction) for right, down in NUDGES)

    def room_below(self):
        rows = 0
        while self.fits(self.x, self.y + rows + 1, self.turns):
            rows += 1
        return rows

    def drop(self):
        rows = self.room_below()
        self.y += rows
        self.score += 2 * rows

    def settle(self):
        """Makes the piece part of the well, and returns the rows that are now full."""
        for x, y in self.squares():
            self.well[y][x] = self.piece
        return [y for y in range(ROWS) if all(self.well[y])]

    def clear(self, rows):
        """Takes out full rows, given from the top down. What was above them comes down."""
        for y in rows:
            del self.well[y]
            self.well.insert(0, bytearray(COLUMNS))
        self.score += POINTS[len(rows)] * self.level()
        self.lines += len(rows)

    def row(self, y):
        """A row of the well as text, such as "IIII..OO..", for tests and the debugger."""
        return "".join(NAMES[cell] for cell in self.well[y])


# ---------------------------------------------------------------- The screen

EMPTY = 0x3186
COLORS = (EMPTY, 0xEF48, 0xEA08, 0xEA1D, 0x421D, 0x4748, 0x475D, 0xEF5D)  # in the order of NAMES
PANEL = color565(20, 24, 44)
EDGE = color565(56, 64, 104)
LABEL = color565(144, 156, 204)

# What a cell can show, besides 0 to 7: the outline of a piece where it will land, and two effects.
OUTLINE = 8
FLASH = 16
STONE = 17
UNKNOWN = 255

# Letters of 3 x 5 dots. Each octal digit is a row.
LETTERS = {
    "0": 0o75557, "1": 0o26227, "2": 0o71747, "3": 0o71317, "4": 0o55711, "5": 0o74717, "6": 0o74757,
    "7": 0o71122, "8": 0o75757, "9": 0o75717, "A": 0o25755, "C": 0o34443, "E": 0o74647, "I": 0o72227,
    "L": 0o44447, "M": 0o57755, "N": 0o65555, "O": 0o25552, "P": 0o65644, "R": 0o65655, "S": 0o34216,
    "T": 0o72222, "V": 0o55522, "X": 0o55255, " ": 0,
}


def mix(color, other, eighths):
    """So many eighths of the way from one RGB565 colour to another."""
    parts = (0xF800, 0x07E0, 0x001F)
    return sum(((color & part) * (8 - eighths) + (other & part) * eighths) // 8 & part for part in parts)


def swapped(color):
    """A FrameBuffer stores the low byte of a colour first, and the panel wants the high one."""
    return (color & 0xFF) << 8 | color >> 8


class Picture:
    """A small image that is made in memory and sent to the panel whole, so that nothing flickers."""

    def __init__(self, width, height, color):
        self.width = width
        self.height = height
        self.pixels = bytearray(width * height * 2)
        self.canvas = framebuf.FrameBuffer(self.pixels, width, height, framebuf.RGB565)
        self.box(0, 0, width, height, color)

    def box(self, x, y, width, height, color):
        self.canvas.fill_rect(x, y, width, height, swapped(color))
        return self

    def text(self, text, x, y, color, size=1):
        for letter in text:
            dots = LETTERS[letter]
            for dot in range(15):
                if dots & 0o40000 >> dot:
                    self.box(x + dot % 3 * size, y + dot // 3 * size, size, size, color)
            x += 4 * size
        return self

    def show(self, x, y):
        tft.blit_buffer(self.pixels, x, y, self.width, self.height)


def block(color):
    """A square that is lit from the top left."""
    picture = Picture(6, 6, mix(color, BLACK, 3))
    return picture.box(0, 0, 5, 5, mix(color, WHITE, 4)).box(1, 1, 4, 4, color)


def outline(color):
    return Picture(6, 6, mix(color, EMPTY, 5)).box(1, 1, 4, 4, EMPTY)


def card(width, height):
    return Picture(width, height, EDGE).box(1, 1, width - 2, height - 2, PANEL)


def title(size, background):
    picture = Picture(23 * size, 5 * size, background)
    for place, (letter, piece) in enumerate(zip("TETRIS", (2, 1, 5, 6, 4, 3))):
        picture.text(letter, 4 * size * place, 0, COLORS[piece], size)
    return picture


class Screen:
    """Sending pixels is slow, so this remembers what the panel shows and sends only what has changed."""

    def __init__(self):
        self.tiles = [Picture(6, 6, EMPTY)] + [block(color) for color in COLORS[1:]]
        self.tiles += [outline(color) for color in COLORS] + [Picture(6, 6, WHITE), block(0x738E)]

    def splash(self):
        title(6, BLACK).show(11, 36)
        for piece in range(1, len(BOXES)):
            self.tiles[piece].show(45 + 8 * piece, 80)

    def begin(self):
        self.cells = [bytearray([UNKNOWN] * COLUMNS) for _ in range(ROWS)]
        self.numbers = {}
        self.next = None
        tft.fill(BLACK)
        title(3, BLACK).show(86, 3)
        card(73, 32).text("NEXT", 5, 5, LABEL).show(84, 23)
        card(73, 32).text("SCORE", 5, 5, LABEL).show(84, 59)
        card(35, 32).text("LINES", 5, 5, LABEL).show(84, 95)
        card(35, 32).text("LEVEL", 5, 5, LABEL).show(122, 95)

    def draw(self, game):
        wanted = [bytearray(row) for row in game.well]
        for x, y in game.squares(game.room_below()):
            wanted[y][x] = OUTLINE + game.piece
        for x, y in game.squares():
            wanted[y][x] = game.piece
        for y, row in enumerate(wanted):
            self.draw_row(y, row)
        self.draw_next(game.next)
        self.draw_number(game.score, 8, 89, 75)
        self.draw_number(game.lines, 3, 91, 111)
        self.draw_number(game.level(), 3, 129, 111)

    def draw_row(self, y, row):
        shown = self.cells[y]
        if row != shown:
            for x in range(COLUMNS):
                if row[x] != shown[x]:
                    shown[x] = row[x]
                    self.tiles[row[x]].show(8 * x + 1, 8 * y + 1)

    def draw_next(self, piece):
        if piece != self.next:
            self.next = piece
            picture = Picture(40, 24, PANEL)
            for x, y in SHAPES[piece][0]:
                top = 1 if NAMES[piece] == "I" else 5
                picture.canvas.blit(self.tiles[piece].canvas, 21 - 4 * len(BOXES[piece]) + 8 * x, top + 8 * y)
            picture.show(112, 27)

    def draw_number(self, number, digits, x, y):
        """Right-aligned, behind dim zeros."""
        text = str(min(number, 10**digits - 1))
        shown = self.numbers.get((x, y), "?" * digits)
        text = self.numbers[x, y] = " " * (digits - len(text)) + text
        for place, digit in enumerate(text):
            if digit != shown[place]:
                digit, color = ("0", EDGE) if digit == " " else (digit, WHITE)
                Picture(6, 10, PANEL).text(digit, 0, 0, color, 2).show(x + 8 * place, y)

    def sweep(self, rows):
        """Full rows flash, and then vanish from the middle outwards."""
        cells = bytearray([FLASH] * COLUMNS)
        for gone in range(COLUMNS // 2 + 1):
            cells[5 - gone : 5 + gone] = bytes(2 * gone)
            for y in rows:
                self.draw_row(y, cells)
            time.sleep_ms(30)

    def petrify(self):
        """All blocks turn to stone, from the floor up."""
        for y in range(ROWS - 1, -1, -1):
            self.draw_row(y, bytearray(STONE if 0 < cell < OUTLINE else 0 for cell in self.cells[y]))
            time.sleep_ms(25)

    def banner(self, words, color, advice):
        """Covers rows 5 to 9 of the well, but for their outer columns."""
        picture = card(62, 38).text(advice, 32 - 2 * len(advice), 28, LABEL)
        for line, word in enumerate(words):
            picture.canvas.text(word, 31 - 4 * len(word), 16 - 5 * len(words) + 10 * line, swapped(color))
        picture.show(9, 41)

    def remove_banner(self):
        tft.fill_rect(0, 40, 80, 40, BLACK)
        for y in range(5, 10):
            self.cells[y] = bytearray([UNKNOWN] * COLUMNS)


# ---------------------------------------------------------------- Buttons and sound

POLL_MS = 10


class Button:
    """Its pin reads 0 while it is down. If it repeats, it does so from `delay_ms` on, every `repeat_ms`."""

    def __init__(self, pin, delay_ms=None, repeat_ms=None):
        self.pin = Pin(pin, Pin.IN, Pin.PULL_UP)
        self.delay_ms = delay_ms
        self.repeat_ms = repeat_ms
        self.down = False

    def pressed(self):
        was_down, self.down = self.down, not self.pin.value()
        if not self.down:
            return False
        now = time.ticks_ms()
        if was_down and (self.delay_ms is None or time.ticks_diff(now, self.due) < 0):
            return False
        if self.delay_ms is not None:
            self.due = time.ticks_add(now, self.repeat_ms if was_down else self.delay_ms)
        return True


# Tunes are pairs of hertz and milliseconds.
TURN = ((880, 15),)
LAND = ((147, 30),)
CLEAR = ((523, 50), (659, 50), (784, 50), (1047, 90))
LOSE = ((392, 140), (330, 140), (262, 140), (196, 320))


class Speaker:
    """A timer starts each note when the last one ends, so the game never waits for a tune."""

    def __init__(self):
        self.pwm = PWM(Pin(19), freq=440, duty=0)
        self.timer = Timer(0)

    def play(self, tune):
        self.timer.deinit()
        self.notes = list(tune)
        self.next_note(self.timer)

    def next_note(self, timer):
        if self.notes:
            hertz, ms = self.notes.pop(0)
            self.pwm.init(freq=hertz, duty=256)
            timer.init(mode=Timer.ONE_SHOT, period=ms, callback=self.next_note)
        else:
            self.pwm.duty(0)


# ---------------------------------------------------------------- The game loop

spi = SPI(2, baudrate=26_000_000, polarity=0, phase=0, sck=Pin(14), mosi=Pin(12))
tft = st7735.ST7735(spi, 128, 160, dc=Pin(15, Pin.OUT), reset=Pin(13, Pin.OUT), cs=Pin(2, Pin.OUT), rotation=3)
left, right, down = Button(39, 190, 50), Button(32, 190, 50), Button(35, 150, 40)
up, a, b, m1, m2 = Button(34), Button(26), Button(27), Button(33), Button(25)
screen = Screen()
speaker = Speaker()


def wait_a_poll():
    """Everything that waits for a button comes through here, so M1 always quits."""
    time.sleep_ms(POLL_MS)
    if m1.pressed():
        speaker.play(())
        tft.fill(BLACK)
        raise SystemExit


def wait_for(button):
    while not button.pressed():
        wait_a_poll()


def steer(game):
    """Answers the buttons that move the piece sideways or turn it, and says whether it did either."""
    step = right.pressed() - left.pressed()
    direction = a.pressed() - b.pressed()
    moved = step != 0 and game.move(step, 0)
    turned = direction != 0 and game.turn(direction)
    if turned:
        speaker.play(TURN)
    return moved or turned


def fall(game):
    """Plays one piece until it lands."""
    last_fall = time.ticks_ms()
    fall_ms = game.fall_ms()
    changed = True
    while True:
        if changed:
            screen.draw(game)
        wait_a_poll()
        changed = steer(game)
        if m2.pressed():
            screen.banner(("PAUSED",), WHITE, "PRESS M2")
            wait_for(m2)
            screen.remove_banner()
            last_fall, changed = time.ticks_ms(), True
        if up.pressed():
            game.drop()
            return
        hurried = down.pressed()
        if hurried or time.ticks_diff(time.ticks_ms(), last_fall) >= fall_ms:
            if not game.move(0, 1):
                return
            game.score += hurried
            last_fall, changed = time.ticks_ms(), True


def play(game):
    screen.begin()
    while not game.over:
        fall(game)
        screen.draw(game)
        full = game.settle()
        speaker.play(CLEAR if full else LAND)
        if full:
            screen.sweep(full)
            game.clear(full)
        game.enter()
    screen.draw(game)
    speaker.play(LOSE)
    screen.petrify()
    screen.banner(("GAME", "OVER"), COLORS[2], "PRESS A")


tft.initr()
screen.splash()
time.sleep_ms(485)
while True:
    game = Game()
    play(game)
    wait_for(a)
