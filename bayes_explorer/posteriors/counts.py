"""The counts that a prediction is drawn at."""

import numpy as np

from bayes_core import Prediction
from bayes_core.arrays import Number, Table, lead, quiet

_MOST_BARS = 41


@quiet
def count_bars(prediction: Prediction) -> tuple[Table, Number, Table]:
    """Counts that cover a prediction, the gap between them, and the chance of each."""
    mean, reach = np.nan_to_num(prediction.mean), np.nan_to_num(4 * prediction.sd) + 1
    few = prediction.most <= 12
    low = np.where(few, 0, np.maximum(np.floor(mean - reach), 0))
    high = np.where(few, prediction.most, np.minimum(np.ceil(mean + reach), prediction.most))
    stride = np.ceil((high - low + 1) / _MOST_BARS)
    counts = low + stride * lead(np.arange(np.max((high - low) // stride) + 1), np.ndim(stride))
    chances = prediction.probability(np.minimum(counts, high))
    return np.where(counts <= high, counts, np.nan), stride, np.asarray(chances)
