"""Runs one job in Polars or DataFusion. Usage: peer.py polars|datafusion JOB INPUT OUTPUT"""

import sys
from typing import Any

from jobs import SPEED, TEXT, WHOLE, Job


def polars_query(job: Job, sheet: Any) -> Any:
    import polars as pl

    if job.shape != "medals":
        return pl.SQLContext(sheet=sheet).execute(job.sql)
    # Its SQL has a slower way to this rank than sorting once and numbering the runs.
    medals = ["gold", "silver", "bronze"]
    ordered = sheet.sort([*medals, "nation"], descending=[True, True, True, False]).with_row_index("row", 1)
    starts_run = pl.any_horizontal(pl.col(medal).ne_missing(pl.col(medal).shift()) for medal in medals)
    return ordered.select(pl.when(starts_run).then("row").forward_fill().alias("place"), "nation", *medals)


def run_polars(job: Job, source: str, output: str) -> None:
    import polars as pl

    kinds = {TEXT: pl.String, WHOLE: pl.Int32}
    sheet = pl.scan_csv(source, schema={name: kinds.get(kind, pl.Decimal(9, 2)) for name, kind in job.types.items()})
    polars_query(job, sheet).sink_csv(output)


def run_datafusion(job: Job, source: str, output: str) -> None:
    import datafusion

    context = datafusion.SessionContext()
    columns = ", ".join(f"{name} {kind}" for name, kind in job.types.items())
    header = "OPTIONS ('format.has_header' 'true')"
    context.sql(f"CREATE EXTERNAL TABLE sheet ({columns}) STORED AS CSV LOCATION '{source}' {header}").collect()
    context.sql(f"COPY ({job.sql}) TO '{output}' STORED AS CSV {header}").collect()


if __name__ == "__main__":
    engine, name, source_path, output_path = sys.argv[1:]
    chosen = next(job for job in SPEED if job.name == name)
    (run_polars if engine == "polars" else run_datafusion)(chosen, source_path, output_path)
