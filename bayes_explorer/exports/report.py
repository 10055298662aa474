"""A problem's answers as JSON."""

import math
from typing import Any

import numpy as np


def for_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: for_json(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [for_json(part) for part in value]
    if not isinstance(value, float) or math.isfinite(value):
        return value.item() if isinstance(value, np.generic) else value
    return None if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
