"""Ratios measured side by side in one run. It needs Linux and two cores; see docs/performance.md."""
