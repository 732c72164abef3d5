"""Writes tables with pyiceberg into a folder, and what pyiceberg reads from each version.

Line n of checks.txt is the FROM clause whose rows are in expected/n.parquet.
"""

import datetime as dt
import sys
import uuid
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from pyiceberg.catalog.sql import SqlCatalog

lake = Path(sys.argv[1])
(lake / "expected").mkdir()
catalog = SqlCatalog("test", uri="sqlite:///:memory:", warehouse=f"file://{lake}")
catalog.create_namespace("db")
checks = []

COLUMNS = {
    "id": (pa.int32(), lambda i: i),
    "part": (pa.string(), lambda i: ["a", "b/ é%"][i % 2]),
    "flag": (pa.bool_(), lambda i: i % 3 == 0),
    "big": (pa.int64(), lambda i: i << 40),
    "single": (pa.float32(), lambda i: i / 4),
    "wide": (pa.float64(), lambda i: float("nan") if i == 2 else -i / 3),
    "price": (pa.decimal128(9, 2), lambda i: Decimal(i - 5) / 4),
    "huge": (pa.decimal128(38, 3), lambda i: Decimal(10**24 * i)),
    "born": (pa.date32(), lambda i: dt.date(1965 + i, 2, 3)),
    "clock": (pa.time64("us"), lambda i: dt.time(i, 2, 3, 4)),
    "naive": (pa.timestamp("us"), lambda i: dt.datetime(1965 + i, 1, 1, 0, 0, 0, i)),
    "moment": (pa.timestamp("us", "UTC"), lambda i: dt.datetime(2020, 1, 1, i, tzinfo=dt.UTC)),
    "raw": (pa.binary(), lambda i: bytes([255 - i])),
    "pair": (pa.binary(2), lambda i: bytes([i, 200])),
    "tags": (pa.list_(pa.string()), lambda i: ["x", None][: i % 3]),
    "counts": (pa.map_(pa.string(), pa.int32()), lambda i: {"k": i}),
    "point": (pa.struct([("x", pa.int32()), ("y", pa.string())]), lambda i: {"x": i, "y": "y"}),
    "code": (pa.uuid(), lambda i: uuid.UUID(int=(i * 11) << 120).bytes),
}
CONDITIONS = ["id = 3", "id > 9", "part IS NULL", "part = 'a'", "price IS NULL", "single > 2.0", "id IN (1, 17)"]
SCHEMA = pa.schema([(name, kind) for name, (kind, _) in COLUMNS.items()])


def rows(table, ids):
    """Every fifth row is NULL but for its id."""
    columns = [
        pa.array([None if i % 5 == 4 and name != "id" else value(i) for i in ids], kind)
        for name, (kind, value) in COLUMNS.items()
    ]
    return pa.table(columns, names=table.schema().as_arrow().names)


def expect(clause, scan):
    pq.write_table(scan.to_arrow(), lake / "expected" / f"{len(checks)}.parquet")
    checks.append(clause)


for version in (1, 2):
    name = f"v{version}"
    table = catalog.create_table(
        f"db.{name}", SCHEMA, f"file://{lake}/{name}", properties={"format-version": str(version)}
    )
    table.append(rows(table, range(0, 6)))
    table.update_spec().add_identity("part").commit()
    table.append(rows(table, range(6, 12)))
    table.delete("id = 3 or id = 7")
    table.update_schema().rename_column("big", "large").commit()
    table.overwrite(rows(table, range(12, 16)), "part = 'a'")
    table.append(rows(table, range(16, 20)))
    full = table.current_snapshot().snapshot_id
    table.overwrite(rows(table, range(20, 22)))

    expect(name, table.scan())
    for snapshot in table.snapshots():
        number = snapshot.snapshot_id
        expect(f"{name} FOR VERSION AS OF {number}", table.scan(snapshot_id=number))
    for condition in CONDITIONS:
        scan = table.scan(condition, snapshot_id=full)
        expect(f"{name} FOR VERSION AS OF {full} WHERE {condition}", scan)

(lake / "checks.txt").write_text("\n".join(checks))
