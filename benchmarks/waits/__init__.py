"""Times what people wait for, other than a plain turn: `python -m benchmarks.waits [NAME …]`. Linux only."""
