// Addresses of fields of MicroPython's C structure `mp_state_ctx`. They hold for this one build of the firmware.

const STATE = 185108;

/** It begins with all that belongs to a thread. */
export const [THREAD, THREAD_END] = [STATE, STATE + 48];
export const STACK_LIMIT = STATE + 4;
export const PYTHON_STACK_START = STATE + 8;
export const PYTHON_STACK_TOP = STATE + 16;
export const HEAP_LOCK = STATE + 20;
/** The newest pool of interned strings, such as file names. */
export const LAST_STRING_POOL = STATE + 48;
export const SCHEDULER = STATE + 252;
