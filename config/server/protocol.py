"""Daphne's WebSocket protocol, with compression, and without detours that cost a turn more than its rules."""

from inspect import signature
from typing import Any

from autobahn.websocket.compress import (
    PerMessageDeflate,
    PerMessageDeflateOffer,
    PerMessageDeflateOfferAccept,
)
from daphne import server
from daphne.ws_protocol import WebSocketProtocol
from zlib_ng import zlib_ng

MAX_MESSAGE_BYTES = 64 * 1024
# An older Autobahn, as on macOS, holds only a message's compressed size to that limit.
_CAN_COMPRESS = "max_output_len" in signature(PerMessageDeflate.decompress_message_data).parameters
# A shorter message fits in one packet as it is.
_LEAST_BYTES_TO_COMPRESS = 1000
# A click is short, and the usual window would hold 32 KB for each socket.
_CLICK_WINDOW_BITS = 9
# RFC 7692 leaves out the bytes with which every flush ends.
_FLUSHED = b"\0\0\xff\xff"
_TEXT, _COMPRESSED = 1, 4
# The first byte of a text in one frame, and the second byte of a masked frame whose length takes two more.
_WHOLE_TEXT, _WHOLE_COMPRESSED_TEXT, _MASKED, _MASKED_AND_LONG = 0x81, 0xC1, 0x80, 0xFE

_reactor: Any = server.reactor  # type: ignore[attr-defined]
# A full flush makes it forget each message, so one serves every socket.
_packer = zlib_ng.compressobj(zlib_ng.Z_BEST_SPEED, wbits=-zlib_ng.MAX_WBITS)


def accept_compression(offers: list[object]) -> PerMessageDeflateOfferAccept | None:
    for offer in offers if _CAN_COMPRESS else ():
        if isinstance(offer, PerMessageDeflateOffer) and offer.request_max_window_bits in {
            0,
            zlib_ng.MAX_WBITS,
        }:
            offer.accept_no_context_takeover = True  # RFC 7692 lets a server ask this of every client.
            return PerMessageDeflateOfferAccept(  # type: ignore[no-untyped-call]
                offer,
                request_no_context_takeover=True,
                request_max_window_bits=_CLICK_WINDOW_BITS if offer.accept_max_window_bits else 0,
                max_message_size=MAX_MESSAGE_BYTES,
            )
    return None


class DirectProtocol(WebSocketProtocol):
    transport: Any

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        """A click is one whole frame, which Autobahn takes four times as long to read. It gets all else."""
        if self._is_between_messages() and (text := self._whole_text(data)):
            self.onMessage(text, isBinary=False)  # type: ignore[no-untyped-call]
        else:
            self._dataReceived(data)  # The base class would first colour a debug line.

    def send_text(self, text: str) -> None:
        """Autobahn's `sendMessage` compresses slowly, and holds a screen to the limit of a click's size."""
        if self.state != self.STATE_OPEN:
            return  # The page has gone, and its consumer is about to hear so.
        data = text.encode()
        if self._perMessageCompress is None or len(data) < _LEAST_BYTES_TO_COMPRESS:
            self.sendFrame(_TEXT, data)
        else:
            packed = _packer.compress(data) + _packer.flush(zlib_ng.Z_FULL_FLUSH)
            self.sendFrame(_TEXT, packed.removesuffix(_FLUSHED), rsv=_COMPRESSED)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:  # noqa: N802
        # Twisted would first ask the system whether the socket has room, which it nearly always has.
        transport, waiting = self.transport, _reactor.getWriters()
        is_idle = self.state == self.STATE_OPEN and transport.connected and transport not in waiting
        sent = transport.writeSomeData(data) if is_idle else 0
        if sent != len(data):
            super().sendData(data[sent:] if isinstance(sent, int) else data, sync, chopsize)

    def _is_between_messages(self) -> bool:
        return self.state == self.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message or self.autoPingTimeoutCall
        )

    def _whole_text(self, data: bytes) -> bytes | None:
        """The text, if `data` is exactly one faultless frame of it, in ASCII."""
        is_compressed = data[0] == _WHOLE_COMPRESSED_TEXT and self._perMessageCompress is not None
        if not (is_compressed or data[0] == _WHOLE_TEXT) or not (text := _unmasked(data)):
            return None
        if is_compressed:
            try:
                text = zlib_ng.decompressobj(-zlib_ng.MAX_WBITS).decompress(
                    text + _FLUSHED, MAX_MESSAGE_BYTES
                )
            except zlib_ng.error:  # type: ignore[misc]
                return None
        return text if len(text) < MAX_MESSAGE_BYTES and text.isascii() else None


def _unmasked(frame: bytes) -> bytes | None:
    stated = int.from_bytes(frame[1:2])
    start, size = (8, int.from_bytes(frame[2:4])) if stated == _MASKED_AND_LONG else (6, stated - _MASKED)
    if not _MASKED <= stated <= _MASKED_AND_LONG or len(frame) != start + size:
        return None
    mask = (frame[start - 4 : start] * (size // 4 + 1))[:size]
    return (int.from_bytes(frame[start:]) ^ int.from_bytes(mask)).to_bytes(size)
