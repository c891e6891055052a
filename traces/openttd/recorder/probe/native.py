"""Raw access to the process: symbols, memory, calls and call-site hooks (x86-64 Linux)."""

import ctypes as c
import functools
import os
import re
import struct
import traceback
from collections.abc import Callable

PROCESS = c.CDLL(None)
TEXT_START, TEXT_SIZE = 0x282DC0, 0x911450
_WORD = c.c_uint64
_HOOK = c.CFUNCTYPE(_WORD, *[_WORD] * 6)
_keep_alive: list[object] = []


def symbol(name: str) -> int:
    """Address of an exported symbol."""
    return c.addressof(c.c_char.in_dll(PROCESS, name))


BASE = symbol("_Z13StateGameLoopv") - 0x993A40


class Field:
    """Reads and writes integers of one C type."""

    def __init__(self, kind: "type[c._SimpleCData[int]]") -> None:
        self.at = kind.from_address

    def __call__(self, address: int) -> int:
        return self.at(address).value

    def set(self, address: int, value: int) -> None:
        self.at(address).value = value


u8, u16, u32, u64 = (Field(k) for k in (c.c_uint8, c.c_uint16, c.c_uint32, c.c_uint64))
i16, i32, i64 = (Field(k) for k in (c.c_int16, c.c_int32, c.c_int64))


def function(where: str | int) -> Callable[..., int]:
    """A game routine that takes up to six integer arguments. The caller narrows the result."""
    raw = _HOOK(symbol(where) if isinstance(where, str) else where)
    return lambda *args: raw(*args, *[0] * (6 - len(args)))


def scratch(size: int) -> int:
    """Zeroed memory that lives as long as the process."""
    buffer = c.create_string_buffer(size)
    _keep_alive.append(buffer)
    return c.addressof(buffer)


@functools.cache
def _branches() -> dict[int, list[int]]:
    """Direct calls and jumps of the game by target. Leaves the code writable."""
    start = BASE + TEXT_START
    PROCESS.mprotect(c.c_void_p(start & ~0xFFF), c.c_size_t(TEXT_SIZE + (start & 0xFFF)), 7)
    code = c.string_at(start, TEXT_SIZE)
    sites: dict[int, list[int]] = {}
    for match in re.finditer(rb"[\xe8\xe9](?=...[\x00\xff])", code, re.DOTALL):
        at = match.start()
        (offset,) = struct.unpack_from("<i", code, at + 1)
        sites.setdefault(start + at + 5 + offset, []).append(start + at)
    return sites


@functools.cache
def _stub_slots() -> list[int]:
    """Sixteen-byte slots of executable memory within 32-bit reach of the game's code."""
    PROCESS.mmap.restype = c.c_void_p
    wanted = BASE - 0x100000
    page = PROCESS.mmap(c.c_void_p(wanted), c.c_size_t(4096), 7, 0x100022, -1, c.c_long(0))
    if page != wanted:
        raise OSError("no room for hook stubs")
    return list(range(page, page + 4096, 16))


def hook(name: str, handler: Callable[..., int | None]) -> None:
    """Sends calls of `name` to `handler(proceed, *arguments)`; `proceed()` runs the original."""
    original = _HOOK(symbol(name))

    def entry(*args: int) -> int:
        try:
            return handler(lambda: original(*args), *args) or 0
        except Exception:
            try:
                traceback.print_exc()
            finally:
                os._exit(1)

    callback = _HOOK(entry)
    _keep_alive.append(callback)
    stub = _stub_slots().pop()
    c.memmove(stub, b"\xff\x25\0\0\0\0" + struct.pack("<Q", c.cast(callback, c.c_void_p).value), 14)
    for site in _branches()[symbol(name)]:
        i32.set(site + 1, stub - site - 5)
