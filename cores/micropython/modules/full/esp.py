def osdebug(*args):
    """There are no debugging messages to switch off."""


def flash_size():
    return 4 * 1024 * 1024
