"""Calling the rendering library: its errors, its handles, and Ctrl+C."""

from __future__ import annotations

import threading
import weakref
from concurrent.futures import Future
from typing import Any, Callable, NoReturn, TypeVar

from . import _native
from ._native import renderer

Result = TypeVar("Result")


class LoadError(OSError):
    """A file cannot be read, is damaged, or passes a limit. The message names it and the cause."""


class ModelWarning(UserWarning):
    """The model shows, but lacks something, such as a texture."""


_EXCEPTIONS = {1: ValueError, 2: LoadError, 3: MemoryError, 4: InterruptedError}

# The library's messages name the command's options.
_PHRASES = {
    "--no-external-files or --side-files none": 'side_files="none", as for any model from memory',
    "--side-files folder": 'side_files="folder"',
    "after --only and --hide": 'after "only" and "hide"',
    "after --section": "after the section",
    "that --focus names": 'that "focus" names',
    "pivotry info --parts lists": "Scene.parts lists",
    "pivotry info lists": "Scene.animations or Scene.variants lists",
}


def decode_message(message: bytes) -> str:
    text = message.decode()
    for phrase, replacement in _PHRASES.items():
        text = text.replace(phrase, replacement)
    return text


def checked(function: Any, *arguments: Any) -> Any:
    """Calls a function whose last argument is an error, and raises that."""
    error = _native.Error()
    result = function(*arguments, error)
    if not result:
        raise _EXCEPTIONS[error.kind](decode_message(error.message))
    return result


class Handle:
    """Frees what a call returned. Keep a reference to it during any call that takes its address."""

    def __init__(self, address: int | None, free: Callable[[int], None]) -> None:
        if not address:
            raise MemoryError
        self.address = address
        # At exit, a daemon thread may still be using it.
        weakref.finalize(self, free, address).atexit = False

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Scene or an Environment cannot be pickled: send its path or its arrays")


def interruptible(work: Callable[[int | None], Result]) -> Result:
    """Runs work that takes a cancel token, so that a signal's exception can stop it.

    Python handles a signal only on the main thread, and not while that is within a C call.
    """
    if threading.current_thread() is not threading.main_thread():
        return work(None)
    token = Handle(renderer.pvy_create_cancel_token(), renderer.pvy_free_cancel_token)
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work(token.address))
        except BaseException as error:
            outcome.set_exception(error)

    worker = threading.Thread(target=run, name="pivotry")
    try:
        worker.start()
    except RuntimeError:  # The interpreter is ending, or the process may have no more threads.
        return work(None)
    try:
        return outcome.result()
    finally:
        renderer.pvy_cancel(token.address)
        worker.join()
