# What `@micropython.native` and `@micropython.viper` become. The code stays bytecode, and is charged less time.

import uctypes
import _host
from _full_calls import MEMORY_BYTES, NATIVE

CASTS = ("ptr", "ptr8", "ptr16", "ptr32", "uint")
_ANY_LENGTH = 1 << 22
# Stands for a chip's own registers, which this board does not have.
_NOWHERE = bytearray(1024)


def _pointer_to(unit):
    anywhere, nowhere = (uctypes.ARRAY, unit | _ANY_LENGTH), (uctypes.ARRAY, unit | len(_NOWHERE) // 4)

    def cast(target):
        address = target if isinstance(target, int) else uctypes.addressof(target)
        if 0 <= address < MEMORY_BYTES:
            return uctypes.struct(address, anywhere)
        return uctypes.struct(uctypes.addressof(_NOWHERE), nowhere)

    return cast


ptr = ptr8 = _pointer_to(uctypes.UINT8)
ptr16 = _pointer_to(uctypes.UINT16)
ptr32 = _pointer_to(uctypes.INT32)


def uint(value):
    return (uctypes.addressof(value) if isinstance(value, uctypes.struct) else int(value)) & 0xFFFFFFFF


def signed(value):
    if value is None or isinstance(value, int) and -0x3FFFFFFF <= value <= 0x3FFFFFFF:
        return int(value or 0)
    return (uint(value) ^ 0x80000000) - 0x80000000


def native(function):
    def call(*args, **keywords):
        was_native = _host(NATIVE, 1, 0)
        try:
            return function(*args, **keywords)
        finally:
            _host(NATIVE, was_native, 0)

    return call


def viper(result, *casts):
    """`casts` are pairs of an argument's place and its cast. `result` is a cast, or None."""

    def decorate(function):
        def call(*args):
            args = list(args)
            for place, cast in casts:
                if place < len(args):
                    args[place] = cast(args[place])
            return result(function(*args)) if result else function(*args)

        return native(call if result or casts else function)

    return decorate
