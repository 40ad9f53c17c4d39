from benchmarks.tpch.models import answers, sources  # noqa: F401
