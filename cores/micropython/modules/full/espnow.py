# ESP-NOW with no other board in range.

from _board import sleep_us as _sleep_us


class ESPNow:
    def __init__(self):
        self._active = False

    def active(self, active=None):
        if active is not None:
            self._active = bool(active)
        return self._active

    def add_peer(self, *args, **settings):
        pass

    del_peer = config = irq = add_peer

    def send(self, *args):
        return False

    def any(self):
        return False

    def recv(self, timeout_ms=300_000):
        _sleep_us(timeout_ms * 1000)
        return (None, None)

    irecv = recv
