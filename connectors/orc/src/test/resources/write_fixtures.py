"""Writes the ORC files beside it with pyarrow, whose writer is ORC's library for C++."""

import datetime as dt
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
from pyarrow import orc

HERE = Path(__file__).parent
NANOS = [1_700_000_000_123_456_789, None, -1_500_000_001]

types = pa.table({
    "id": pa.array([1, 2, 3], pa.int32()),
    "flag": [True, None, False],
    "ratio": [1.5, None, float("nan")],
    "amount": pa.array([Decimal("12.30"), None, Decimal("-0.01")], pa.decimal128(30, 2)),
    "name": ["千尋", None, ""],
    "born": [dt.date(2024, 2, 29), None, dt.date(1000, 1, 1)],
    "seen": pa.array(NANOS, pa.timestamp("ns")),
    "sent": pa.array(NANOS, pa.timestamp("ns", "UTC")),
    "tags": [["a", None], None, []],
    "sizes": pa.array([[("s", 1)], None, []], pa.map_(pa.string(), pa.int64())),
    "place": [{"x": 1, "y": "b"}, None, {"x": None, "y": "c"}],
})
orc.write_table(types, HERE / "types.orc", compression="zstd")
orc.write_table(types, HERE / "plain.orc", dictionary_key_size_threshold=1)  # For the fuzzer.

ids = range(3000)
strides = pa.table({
    "id": ids,
    "word": [None if i % 7 == 0 else f"w{i % 5}" for i in ids],
    "pair": [[i, -i] for i in ids],
})
orc.write_table(strides, HERE / "strides.orc", compression="zlib", row_index_stride=1000,
                dictionary_key_size_threshold=1)
