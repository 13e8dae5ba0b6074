"""Shares pure work among the cores, where a process can fork and so need not import sympy again."""

import os
import signal
import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")
R = TypeVar("R")
LEAST_SHARE = 100  # items; fewer do not repay a process
MAX_CORES = 8


def available(items: int) -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    return min(cores, items // LEAST_SHARE, MAX_CORES)


def spread(function: Callable[[T], R], items: Sequence[T], cores: int, kind: Any) -> dict[T, R]:
    """Each item's result, of the type `kind`. Neighbouring items share a core and its caches."""
    import multiprocessing

    def results(core: int) -> list[R]:
        share = items[core * len(items) // cores : (core + 1) * len(items) // cores]
        return list(map(function, share))

    def work(core: int, sender: Any) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback
        # Not pickle: msgspec knows a default by identity, and a set's code depends on that.
        sender.send_bytes(msgspec.json.encode(results(core)))

    context, receivers = multiprocessing.get_context("fork"), []
    for core in range(1, cores):
        receiver, sender = context.Pipe(duplex=False)
        context.Process(target=work, args=(core, sender), daemon=True).start()
        sender.close()
        receivers.append(receiver)
    found = results(0)
    for receiver in receivers:
        found += msgspec.json.decode(receiver.recv_bytes(), type=list[kind])
    return dict(zip(items, found))
