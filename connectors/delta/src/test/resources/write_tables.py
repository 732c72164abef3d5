"""Writes tables into a folder, and each version's rows as deltalake reads them into expected/."""

import json
import sys
from datetime import date, datetime, timezone
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from deltalake import DeltaTable, QueryBuilder, write_deltalake

LAKE = Path(sys.argv[1])
UTC = timezone.utc
SCALARS = {
    "flag": (pa.bool_(), [True, False, True]),
    "tiny": (pa.int8(), [-128, 127, 0]),
    "small": (pa.int16(), [-32768, 32767, 0]),
    "medium": (pa.int32(), [-(2**31), 2**31 - 1, 0]),
    "big": (pa.int64(), [-(2**63), 2**63 - 1, 2**53 + 1]),
    "single": (pa.float32(), [0.1, float("nan"), -3e8]),
    "twice": (pa.float64(), [0.1, float("inf"), -1e-7]),
    "price": (pa.decimal128(9, 2), [Decimal("0.07"), Decimal("9999999.99"), Decimal("1.10")]),
    "word": (pa.string(), ["a b/c%20=+:#?", "é" * 15 + "😀", "plain"]),
    "born": (pa.date32(), [date(1, 1, 1), date(9999, 12, 31), date(2020, 2, 29)]),
    "instant": (
        pa.timestamp("us", "UTC"),
        [datetime(year, 12, 31, 23, 59, 59, 999999, UTC) for year in (1969, 2020, 9999)],
    ),
    "clock": (
        pa.timestamp("us"),
        [datetime(year, 1, 2, 3, 4, 5, 678901) for year in (1600, 1969, 2020)],
    ),
}
OTHERS = {
    "exact": (
        pa.decimal128(38, 9),
        [Decimal("-12345678901234567890.123456789"), Decimal("1e-9"), Decimal("8" * 29)],
    ),
    "whole": (pa.decimal128(38, 0), [Decimal("8" * 38), Decimal(-(10**25) - 1), Decimal(2**53 + 1)]),
    "essay": (pa.string(), ["z" * 200, "😀" * 50, ""]),
    "raw": (pa.binary(), [b"\x00\xff", b"", b"abc"]),
    "items": (pa.list_(pa.int32()), [[1, None], [], [3]]),
    "pairs": (pa.map_(pa.string(), pa.int64()), [[("a", 1)], [], [("b", None)]]),
    "point": (
        pa.struct([("x", pa.float64()), ("tags", pa.list_(pa.string()))]),
        [{"x": 1.5, "tags": ["t"]}, {"x": None, "tags": None}, {"x": 0, "tags": []}],
    ),
}


def numbered(first, last, **more):
    ids = list(range(first, last))
    columns = {"id": ids, "kind": ["k%d" % (i % 3) for i in ids]}
    return pa.table(columns | {name: [value] * len(ids) for name, value in more.items()})


def changes(path):
    write_deltalake(path, numbered(0, 30), partition_by=["kind"])
    write_deltalake(path, numbered(30, 60), mode="append")
    DeltaTable(path).delete("id % 7 = 0")
    DeltaTable(path).create_checkpoint()
    DeltaTable(path).update({"id": "id + 1000"}, predicate="id < 5")
    write_deltalake(path, numbered(60, 70, note="new"), mode="append", schema_mode="merge")
    DeltaTable(path).optimize.compact()
    DeltaTable(path).compact_logs(3, 5)
    DeltaTable(path).delete("kind = 'k1'")
    DeltaTable(path).restore(4)
    write_deltalake(path, numbered(5, 9, score=1.5), mode="overwrite", schema_mode="overwrite")
    DeltaTable(path).create_checkpoint()
    DeltaTable(path).delete()


def row_by_row(path, columns, **options):
    arrays = {name: pa.array(values + [None], kind) for name, (kind, values) in columns.items()}
    rows = pa.table({"id": range(4)} | arrays)
    for row in range(4):
        write_deltalake(path, rows.slice(row, 1), mode="append", **options)
        if row == 1:
            DeltaTable(path).create_checkpoint()


def types(path):
    as_struct = {
        "delta.checkpoint.writeStatsAsJson": "false",
        "delta.checkpoint.writeStatsAsStruct": "true",
    }
    row_by_row(path, SCALARS | OTHERS, configuration=as_struct)


def partitions(path):
    row_by_row(path, SCALARS, partition_by=list(SCALARS))


def renamed(path):
    """deltalake reads mapped columns but cannot rename one, so those commits are written here."""
    write_deltalake(path, numbered(0, 10))
    log = Path(path, "_delta_log")
    actions = map(json.loads, (log / ("%020d.json" % 0)).read_text().splitlines())
    metadata = next(action["metaData"] for action in actions if "metaData" in action)
    schema = json.loads(metadata["schemaString"])
    for number, field in enumerate(schema["fields"], 1):
        field["metadata"] = {
            "delta.columnMapping.id": number,
            "delta.columnMapping.physicalName": field["name"],
        }
    metadata["configuration"] = {
        "delta.columnMapping.mode": "name",
        "delta.columnMapping.maxColumnId": "2",
    }
    for version, names in enumerate([("key", "kind"), ("kind", "id")], 1):
        for field, name in zip(schema["fields"], names):
            field["name"] = name
        commit = [
            {"commitInfo": {"timestamp": int(datetime.now().timestamp() * 1000)}},
            {"protocol": {"minReaderVersion": 2, "minWriterVersion": 5}},
            {"metaData": metadata | {"schemaString": json.dumps(schema)}},
        ]
        (log / ("%020d.json" % version)).write_text("\n".join(map(json.dumps, commit)))


def vectors(path):
    """It turns the feature on, with others, but deletes by rewriting."""
    write_deltalake(path, numbered(0, 10), configuration={"delta.enableDeletionVectors": "true"})
    DeltaTable(path).delete("id = 3")


(LAKE / "expected").mkdir(parents=True)
for write in (changes, types, partitions, renamed, vectors):
    folder = str(LAKE / write.__name__)
    write(folder)
    for each in range(DeltaTable(folder).version() + 1):
        version = DeltaTable(folder, version=each)
        found = pa.table(QueryBuilder().register("t", version).execute("SELECT * FROM t").read_all())
        columns = [field.name for field in version.schema().fields]
        pq.write_table(found.select(columns), LAKE / f"expected/{write.__name__}_{each}.parquet")
