"""Puts a virtual pad behind a real serial port: a pseudo-terminal."""

import asyncio
import contextlib
import os
import tty


class PtyPort:
    def __init__(self, pad):
        self._pad = pad
        # The far end is kept open too: without it, reading fails until the host opens the port.
        self._near, self._far = os.openpty()
        tty.setraw(self._far)  # A fresh terminal would echo the pad's lines back to it.
        os.set_blocking(self._near, False)
        self.path = os.ttyname(self._far)
        pad.on_output = self._write
        asyncio.get_running_loop().add_reader(self._near, self._read)

    def close(self):
        self._pad.on_output = lambda data: None
        asyncio.get_running_loop().remove_reader(self._near)
        os.close(self._near)
        os.close(self._far)

    def _read(self):
        with contextlib.suppress(BlockingIOError):
            self._pad.receive(os.read(self._near, 4096))

    def _write(self, line):
        with contextlib.suppress(BlockingIOError):  # nobody reads, and a pad then drops lines
            os.write(self._near, line)
