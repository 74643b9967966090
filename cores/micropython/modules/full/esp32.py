# The ESP32's own sensors, which never change. Nothing wakes this board, because it never sleeps deeply.

WAKEUP_ALL_LOW, WAKEUP_ANY_HIGH = False, True


def raw_temperature():
    """In degrees Fahrenheit."""
    return 104


def mcu_temperature():
    return 40


def hall_sensor():
    return 0


def wake_on_ext0(*args, **settings):
    pass


wake_on_ext1 = wake_on_touch = wake_on_ext0
