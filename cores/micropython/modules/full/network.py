# Wi-Fi that can be switched on, and finds nothing.

STA_IF, AP_IF = 0, 1
STAT_IDLE, STAT_CONNECTING, STAT_GOT_IP, STAT_NO_AP_FOUND = 1000, 1001, 1010, 201


class WLAN:
    IF_STA, IF_AP = STA_IF, AP_IF
    PM_NONE = 0

    _active = [False, False]

    def __init__(self, interface=STA_IF):
        self._interface = interface
        self._settings = {"mac": b"\x02RETRO", "channel": 1}

    def active(self, active=None):
        if active is not None:
            WLAN._active[self._interface] = bool(active)
        return WLAN._active[self._interface]

    def config(self, name=None, **settings):
        self._settings.update(settings)
        return self._settings.get(name)

    def scan(self):
        return []

    def connect(self, *args, **settings):
        pass

    disconnect = connect

    def isconnected(self):
        return False

    def status(self, name=None):
        return STAT_NO_AP_FOUND

    def ifconfig(self, addresses=None):
        return ("0.0.0.0",) * 4
