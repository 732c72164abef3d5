"""Writes one row in each codec of each connector's format, with pyarrow and fastavro."""

import zlib
from pathlib import Path

import pyarrow as pa
from fastavro import _write_py as avro
from pyarrow import feather, orc

ROW = {"id": 7, "word": "ab" * 200}
TABLE = pa.Table.from_pylist([ROW])
SCHEMA = {"type": "record", "name": "row",
          "fields": [{"name": "id", "type": "long"}, {"name": "word", "type": "string"}]}

# pyarrow's codecs stand in for the packages that fastavro would need.
avro.BLOCK_WRITERS["snappy"] = lambda encoder, block, level: encoder.write_bytes(
    pa.compress(block, "snappy", asbytes=True) + zlib.crc32(block).to_bytes(4, "big"))
avro.BLOCK_WRITERS["zstandard"] = lambda encoder, block, level: encoder.write_bytes(
    pa.compress(block, "zstd", asbytes=True))


def path(extension, number):
    folder = Path(__file__).parent / f"in_{extension}"
    folder.mkdir(exist_ok=True)
    return folder / f"part-{number}.{extension}"


for i, codec in enumerate(["zlib", "snappy", "lz4", "zstd"]):
    orc.write_table(TABLE, path("orc", i), compression=codec)
for i, codec in enumerate(["deflate", "snappy", "bzip2", "zstandard"]):
    with open(path("avro", i), "wb") as file:
        avro.writer(file, SCHEMA, [ROW], codec=codec)
for i, codec in enumerate(["lz4", "zstd"]):
    feather.write_feather(TABLE, path("feather", i), compression=codec)
