"""Writes a Delta table of one row with deltalake. Reading it takes a checkpoint and a commit."""

from pathlib import Path

import pyarrow as pa
from deltalake import DeltaTable, write_deltalake

FOLDER = Path(__file__).parent / "in_delta"
TABLE = pa.Table.from_pylist([{"id": 7, "word": "ab" * 200}])

DeltaTable.create(FOLDER, TABLE.schema).create_checkpoint()
write_deltalake(FOLDER, TABLE, mode="append")
(FOLDER / "_delta_log" / ("%020d.json" % 0)).unlink()
