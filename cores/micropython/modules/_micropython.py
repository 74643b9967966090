# The built-in `micropython`, with what the ESP32 port adds.

from micropython import *


def alloc_emergency_exception_buf(size):
    """Callbacks here may allocate, so their exceptions need no buffer."""
