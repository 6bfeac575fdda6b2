"""Measurements. Run each as a module: `uv run python -m benchmarks.table`."""
