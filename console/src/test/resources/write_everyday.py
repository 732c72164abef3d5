"""Saves one table in the folder argv[1], as programs and spreadsheets do. Needs pyarrow."""

import csv
import datetime as dt
import gzip
import importlib.util
import io
import json
import os
import sys
import warnings

import pyarrow as pa
import pyarrow.csv
import pyarrow.feather
import pyarrow.orc
import pyarrow.parquet

warnings.simplefilter("ignore", FutureWarning)
os.chdir(sys.argv[1])
NAMES = ["id", "name", "price", "born", "seen", "ok", "zip"]
WORDS = ["Zoë", 'say "hi"', "a,b;c", "two\nlines", "€ 5", "O'Hara", None]
ROWS = [
    [
        i * 997,
        WORDS[i % 7],
        None if i % 5 == 4 else i * 321.25 - 900,
        None if i % 6 == 5 else dt.date(2020, 3, 4) + dt.timedelta(i),
        dt.datetime(2021, 1, 2, 3, 4, 5) + dt.timedelta(hours=11 * i),
        None if i % 4 == 3 else i % 2 == 0,
        "%05d" % (i * 1234),
    ]
    for i in range(40)
]
RECORDS = [dict(zip(NAMES, row)) for row in ROWS]
TABLE = pa.Table.from_pylist(RECORDS)


def save(name, text, encoding="utf-8"):
    with (gzip.open if name.endswith(".gz") else open)(name, "wb") as file:
        file.write(text.encode(encoding))


def separated(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def sheet(day, clock, point=".", group="", truths=("FALSE", "TRUE")):
    def cell(value):
        if isinstance(value, bool):
            return truths[value]
        if isinstance(value, (int, float)):
            text = format(value, ",.2f" if isinstance(value, float) else ",")
            return text.translate({ord(","): group, ord("."): point})
        if isinstance(value, dt.datetime):
            return cell(value.date()) + " " + value.strftime(clock)
        return day.format(value) if isinstance(value, dt.date) else value

    return [NAMES] + [[cell(value) for value in row] for row in ROWS]


def lines(records, end="\n", **style):
    return "".join(json.dumps(each, default=lambda v: v.isoformat(), **style) + end for each in records)


pa.parquet.write_table(TABLE, "reference.parquet")
pa.orc.write_table(TABLE, "arrow.orc")
pa.feather.write_feather(TABLE, "arrow_lz4.feather", compression="lz4")
pa.feather.write_feather(TABLE, "arrow_zstd.arrow", compression="zstd")
pa.csv.write_csv(TABLE, "arrow_text.csv")
if importlib.util.find_spec("fastavro"):
    import fastavro

    day = {"type": "int", "logicalType": "date"}
    moment = {"type": "long", "logicalType": "local-timestamp-micros"}
    types = ["long", "string", "double", day, moment, "boolean", "string"]
    fields = [{"name": name, "type": ["null", each]} for name, each in zip(NAMES, types)]
    with open("fast.avro", "wb") as out:
        fastavro.writer(out, {"type": "record", "name": "r", "fields": fields}, RECORDS, "deflate")

PLAIN = [NAMES] + ROWS
save("python.csv", separated(PLAIN))
save("python_tabs.tsv.gz", separated(PLAIN, dialect="excel-tab"))
save("python_bars.csv", separated(PLAIN, delimiter="|", lineterminator="\n"))
save("python_json.jsonl", lines(RECORDS))
save("windows_json.ndjson", lines(RECORDS, "\r\n\r\n", ensure_ascii=False), "utf-8-sig")
save("powershell_json.jsonl", lines(RECORDS, "\r\n"), "utf-16")
sparse = [{k: v for k, v in reversed(each.items()) if v is not None} for each in RECORDS[1:]]
save("sparse_json.jsonl.gz", lines(RECORDS[:1] + sparse, separators=(",", ":")).strip())

US = sheet("{0.month}/{0.day}/{0.year}", "%I:%M:%S %p", ".", ",")
GERMAN = sheet("{:%d.%m.%Y}", "%H:%M:%S", ",", ".", ("FALSCH", "WAHR"))
FRENCH = sheet("{:%d/%m/%Y}", "%H:%M:%S", ",", "", ("FAUX", "VRAI"))
EMPTY = [[None] * len(NAMES)]
TITLE = [["Sales report"] + EMPTY[0][1:]] + EMPTY
save("excel_us.csv", separated(US), "cp1252")
save("excel_utf8.csv", separated(TITLE + US[:9] + EMPTY + US[9:] + 3 * EMPTY), "utf-8-sig")
save("excel_unicode.tsv", separated(US, delimiter="\t"), "utf-16")
save("excel_mac.csv", separated(US).replace("\r\n", "\r"))
save("excel_uk.csv", separated(sheet("{:%d/%m/%Y}", "%H:%M:%S")), "cp1252")
save("excel_names.csv", separated(sheet("{:%d-%b-%y}", "%H:%M:%S")), "cp1252")
save("excel_de.csv", "sep=;\r\n" + separated(GERMAN, delimiter=";"), "cp1252")
save("excel_fr.csv", separated(TITLE + FRENCH, delimiter=";"), "utf-8-sig")
for place, table in {
    "nl": sheet("{0.day}-{0.month}-{0.year}", "%H:%M:%S", ",", "", ("ONWAAR", "WAAR")),
    "es": sheet("{:%d/%m/%Y}", "%H:%M:%S", ",", ".", ("FALSO", "VERDADERO")),
    "ch": sheet("{:%d.%m.%Y}", "%H:%M:%S", ".", "’", ("FALSCH", "WAHR")),
    "se": sheet("{:%Y-%m-%d}", "%H:%M:%S", ",", "\u00a0", ("FALSKT", "SANT")),
    "cz": sheet("{0.day}. {0.month}. {0.year}", "%H:%M:%S", ",", "", ("NEPRAVDA", "PRAVDA")),
    "hu": sheet("{:%Y. %m. %d.}", "%H:%M:%S", ",", "", ("HAMIS", "IGAZ")),
}.items():
    save("excel_%s.csv" % place, separated(table, delimiter=";"), "utf-8-sig")
save("excel_jp.csv", separated(sheet("{0.year}/{0.month}/{0.day}", "%H:%M:%S")), "utf-8-sig")
LIBRE = sheet("{:%m/%d/%y}", "%I:%M:%S %p")
save("libre_us.csv", separated(LIBRE[:5] + EMPTY + LIBRE[5:], lineterminator="\n"))
save("libre_de.csv", separated(sheet("{:%d.%m.%y}", "%H:%M:%S", ","), lineterminator="\n"))
save("sheets_us.csv", separated(US).strip())
save("sheets_br.csv", separated(sheet("{:%d/%m/%Y}", "%H:%M:%S", ",", ".")).strip())
save("sheets_fr.tsv", separated(sheet("{:%d/%m/%Y}", "%H:%M:%S", ",", "\u202f"), delimiter="\t"))
