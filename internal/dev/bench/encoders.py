"""Times C zlib or libbzip2 on a file of streams, and prints what the encode task does."""
import bz2
import sys
import time
import zlib


def deflate(stream):
    encoder = zlib.compressobj(6, zlib.DEFLATED, -15)
    return encoder.compress(stream) + encoder.flush()


def bzip2(stream):
    return bz2.compress(stream, 1)[4:]


encode = {"gzip": deflate, "bzip2": bzip2}[sys.argv[1]]
streams = []
with open(sys.argv[2], "rb") as file:
    while size := file.read(4):
        streams.append(file.read(int.from_bytes(size, "big")))
start = time.perf_counter()
outputs = [encode(stream) for stream in streams]
elapsed = time.perf_counter() - start
print(f"{elapsed:.6f}s {zlib.crc32(b''.join(outputs)):08x}")
