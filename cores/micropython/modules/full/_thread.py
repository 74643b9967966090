# One thread besides the main one, as on a Pico. The host gives the two turns.

import sys
import _board
import _host
from _full_calls import THREAD_END, THREAD_ID, THREAD_START

_LOCK_POLL_US = 100
_work = None


def start_new_thread(function, args, keywords=None):
    global _work
    if _work:
        raise OSError("core1 in use")
    _work = (function, tuple(args), keywords or {})
    _host(THREAD_START, 0, 0)
    return 2


def _run():
    global _work
    try:
        function, args, keywords = _work
        function(*args, **keywords)
    except SystemExit:
        pass
    except BaseException as error:
        print("Unhandled exception in thread")
        sys.print_exception(error)
    _work = None
    _host(THREAD_END, 0, 0)


def exit():
    raise SystemExit


def get_ident():
    return _host(THREAD_ID, 0, 0)


def stack_size(size=0):
    return 0


class LockType:
    def __init__(self):
        # Taking the one item out of a list is a single step, so no turn can end in the middle of it.
        self._free = [True]

    def acquire(self, wait=True, timeout=-1):
        while True:
            try:
                return self._free.pop()
            except IndexError:
                if not wait:
                    return False
                _board.sleep_us(_LOCK_POLL_US)

    def release(self):
        if self._free:
            raise RuntimeError("the lock is not held")
        self._free.append(True)

    def locked(self):
        return not self._free

    def __enter__(self):
        return self.acquire()

    def __exit__(self, *error):
        self.release()


allocate_lock = LockType
