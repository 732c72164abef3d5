"""Writes one row in each codec of each connector's format, with pyarrow, fastavro and pyiceberg."""

import os
import shutil
import zlib
from pathlib import Path

import pyarrow as pa
from fastavro import _write_py as avro
from fastavro import reader
from pyarrow import feather, orc
from pyiceberg.catalog.sql import SqlCatalog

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

# Iceberg's codecs are those of its manifests. The location is relative, so it names no machine.
os.chdir(Path(__file__).parent)
shutil.rmtree("in_iceberg", ignore_errors=True)
catalog = SqlCatalog("fixtures", uri="sqlite:///:memory:")
catalog.create_namespace("db")
table = catalog.create_table("db.t", TABLE.schema, "in_iceberg")
for _ in range(3):
    table.append(TABLE)
snapshot = table.current_snapshot()
manifests = [manifest.manifest_path for manifest in snapshot.manifests(table.io)]
for manifest, codec in zip(manifests, ["deflate", "snappy", "zstandard"]):
    with open(manifest, "rb") as file:
        old = reader(file)
        entries = list(old)
    own = {key: value for key, value in old.metadata.items() if not key.startswith("avro.")}
    with open(manifest, "wb") as file:
        avro.writer(file, old.writer_schema, entries, codec=codec, metadata=own)
for file in Path("in_iceberg/metadata").iterdir():
    if str(file) not in [table.metadata_location, snapshot.manifest_list, *manifests]:
        file.unlink()
