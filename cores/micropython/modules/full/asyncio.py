# Tasks that take turns, on the board's clock. The one that is built into the firmware needs JavaScript.

import sys
from _board import microseconds as _now, sleep_us as _sleep_us
from heapq import heappop as _pop, heappush as _push

# The loop looks this often for a task that a callback has woken.
_POLL_US = 1000

# (time, ticket, task). An entry counts only while the task still has that ticket.
_queue = []
_tickets = 0
_current = None
_stopping = False


class CancelledError(BaseException):
    pass


class TimeoutError(Exception):
    pass


def _wake(task, time=0):
    global _tickets
    _tickets += 1
    task._ticket = _tickets
    _push(_queue, (time or _now(), _tickets, task))


def _wait_in(waiters):
    task = _current
    waiters.append(task)
    try:
        yield
    finally:
        if task in waiters:
            waiters.remove(task)


def _wake_all(waiters):
    while waiters:
        _wake(waiters.pop(0))


def sleep_ms(ms):
    _wake(_current, _now() + max(0, int(ms * 1000)))
    yield


def sleep(seconds):
    return sleep_ms(seconds * 1000)


class Task:
    def __init__(self, coroutine):
        if not hasattr(coroutine, "send"):
            raise TypeError("coroutine expected")
        self.coro = coroutine
        self._done = self._cancelled = self._awaited = False
        self._result = self._error = None
        self._waiters = []
        _wake(self)

    def done(self):
        return self._done

    def cancel(self):
        if self._done:
            return False
        self._cancelled = True
        _wake(self)
        return True

    def __iter__(self):
        self._awaited = True
        while not self._done:
            try:
                yield from _wait_in(self._waiters)
            except CancelledError:
                self.cancel()
                raise
        if self._error:
            raise self._error
        return self._result

    def _step(self):
        cancelled, self._cancelled = self._cancelled, False
        try:
            if cancelled:
                self.coro.throw(CancelledError())
            else:
                self.coro.send(None)
            return
        except StopIteration as end:
            self._result = end.value
        except CancelledError as error:
            self._error = error
        except Exception as error:
            self._error = error
            if not self._awaited:
                Loop.call_exception_handler({"message": "Task exception wasn't retrieved", "exception": error, "future": self})
        self._done = True
        _wake_all(self._waiters)


def create_task(coroutine):
    return Task(coroutine)


def current_task():
    return _current


def _task_of(awaitable):
    task = awaitable if isinstance(awaitable, Task) else Task(awaitable)
    task._awaited = True
    return task


def _run_until(finished):
    global _current, _stopping
    _stopping = False
    while not _stopping and not finished():
        wait = _queue[0][0] - _now() if _queue else _POLL_US
        if wait > 0:
            _sleep_us(min(wait, _POLL_US))
            continue
        _, ticket, task = _pop(_queue)
        if ticket == task._ticket and not task._done:
            _current = task
            task._step()
            _current = None


def run(coroutine):
    task = _task_of(coroutine)
    _run_until(task.done)
    if task._error:
        raise task._error
    return task._result


async def gather(*awaitables, return_exceptions=False):
    tasks = [_task_of(each) for each in awaitables]
    for task in tasks:
        task._waiters.append(_current)
    try:
        while True:
            for task in tasks:
                if task._error and not return_exceptions:
                    raise task._error
            if all([task._done for task in tasks]):
                return [task._error or task._result for task in tasks]
            await _wait_in([])  # until one of them ends
    except CancelledError:
        for task in tasks:
            task.cancel()
        raise
    finally:
        for task in tasks:
            if _current in task._waiters:
                task._waiters.remove(_current)


async def wait_for_ms(awaitable, ms):
    task = _task_of(awaitable)
    if ms is not None and not task._done:
        _wake(_current, _now() + int(ms * 1000))
        try:
            await _wait_in(task._waiters)
        finally:
            late = task.cancel()
        if late:
            await sleep_ms(0)
            raise TimeoutError
    return await task


def wait_for(awaitable, seconds):
    return wait_for_ms(awaitable, None if seconds is None else seconds * 1000)


class Event:
    def __init__(self):
        self._set = False
        self._waiters = []

    def is_set(self):
        return self._set

    def set(self):
        self._set = True
        _wake_all(self._waiters)

    def clear(self):
        self._set = False

    async def wait(self):
        if not self._set:
            await _wait_in(self._waiters)
        return True


class ThreadSafeFlag(Event):
    async def wait(self):
        await super().wait()
        self.clear()


class Lock:
    def __init__(self):
        self._locked = False
        self._waiters = []

    def locked(self):
        return self._locked

    async def acquire(self):
        while self._locked:
            await _wait_in(self._waiters)
        self._locked = True
        return True

    def release(self):
        if not self._locked:
            raise RuntimeError("Lock not acquired")
        self._locked = False
        _wake_all(self._waiters)

    async def __aenter__(self):
        return await self.acquire()

    async def __aexit__(self, *error):
        self.release()


class Loop:
    _handler = None
    create_task = staticmethod(create_task)
    run_until_complete = staticmethod(run)

    @staticmethod
    def run_forever():
        _run_until(lambda: False)

    @staticmethod
    def stop():
        global _stopping
        _stopping = True

    close = stop

    @staticmethod
    def set_exception_handler(handler):
        Loop._handler = handler

    @staticmethod
    def call_exception_handler(context):
        if Loop._handler:
            return Loop._handler(Loop, context)
        print(context["message"])
        sys.print_exception(context["exception"])


def get_event_loop(*sizes):
    return Loop


def new_event_loop():
    _queue.clear()
    return Loop
