"""Reading a request's body within limits of size and time."""

import asyncio
import zlib

from fastapi import Request

from tfs2s.server.limits import Limits, Refusal


async def read_body(request: Request, limits: Limits) -> bytes:
    most, seconds = limits.max_body_bytes, limits.timeout_seconds
    too_large = Refusal(413, f"The body is over the limit of {most} bytes")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(seconds):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise too_large
    except TimeoutError:
        raise Refusal(408, f"The body did not arrive in {seconds} seconds") from None
    if request.headers.get("content-encoding") != "gzip":
        return bytes(body)
    try:
        inflated = zlib.decompressobj(wbits=31).decompress(body, most + 1)
    except zlib.error:
        raise Refusal(400, "The body is not valid gzip") from None
    if len(inflated) > most:
        raise too_large
    return inflated
