"""Whether the data have swamped the priors."""

from functools import reduce

import numpy as np

from bayes_core.arrays import quiet, stack
from bayes_explorer.display.markup import Child, answer, prose, row, table
from bayes_explorer.display.numbers import precise, significant, whole
from bayes_explorer.display.text import capital, choose, strong
from bayes_explorer.page.controls import button, buttons, panel, slider
from bayes_explorer.page.page import Question
from bayes_explorer.page.scenario import QUESTION, Scenario
from bayes_explorer.posteriors.cautions import ruled_out
from bayes_explorer.posteriors.keys import GRID
from bayes_explorer.posteriors.one_group import at_once, one
from bayes_explorer.posteriors.results import all_results
from bayes_explorer.posteriors.screen import curves_chart, picture
from bayes_explorer.posteriors.wording import prior_name
from bayes_explorer.problems.proportion import Proportion
from bayes_explorer.questions.compare import add_prior


@quiet
def _swamping(s: Scenario) -> list[Child]:
    results = all_results(s)
    rows = [
        row(
            [
                capital(prior_name(s, i)),
                *(precise(x, r.exact.sd) for x in (r.exact.mean, r.grid.mean, r.grid.mode)),
            ]
        )
        for i, r in enumerate(results)
    ]
    means, sds = (stack(tuple(getattr(r.exact, name) for r in results)) for name in ("mean", "sd"))
    gap, narrowest = np.ptp(means, axis=0), sds.min(axis=0)
    apart = f"{significant(np.round(100 * gap, 9), 2)} percentage points"
    verdicts = (
        f"{strong('Hardly: the data swamp the prior.')} The means differ by only {apart}.",
        f"{strong('Yes, it still shows.')} The posteriors differ in place or width. More data"
        " would bring them closer, unless a prior rules out the truth.",
        "Add a second prior to find out.",
        "The data rule out one of these priors.",
        f"{strong('It is all that matters so far:')} there are no data yet.",
        f"{strong('These answers are alike,')} but the data have not outweighed the priors.",
        f"{strong('Yes:')} a prior rules out the value that the data point at.",
    )
    differ = (gap > narrowest / 4) | (np.ptp(sds, axis=0) > narrowest / 20)
    first = stack(tuple(r.exact.before.sd for r in all_results(at_once(s))), sds.shape[1:])
    outweighed = (sds < first / 2).all(axis=0)
    barred = reduce(np.logical_or, [np.asarray(ruled_out(result)) for result in results])
    case = np.select(
        [one(s).all_data.size == 0, len(results) == 1, np.isnan(gap), barred, differ, outweighed],
        [4, 2, 3, 6, 1, 0],
        5,
    )
    # Opened unasked, this sits just under the same picture.
    figure = picture(s, curves_chart(s)) if s[QUESTION] else None
    grid = f"on {whole(s[GRID])} points"
    return panel(
        [
            *(slider(s, key) for key in one(s).data_keys),
            buttons(button("Add a prior", add_prior)) if len(results) == 1 else None,
        ],
        figure,
        answer(choose(case, verdicts)),
        table(
            "The priors' answers",
            ["Prior", "Exact mean", f"Mean {grid}", f"Mode (MAP) {grid}"],
            rows,
        ),
        prose(
            "A uniform prior says that every value is equally likely, and a triangle that values",
            "near its peak are likelier. With few data, the choice shows.",
        ),
    )


SWAMPING = Question(
    "swamp", "Does the prior matter?", _swamping, Proportion, cost=0.2, in_report=True
)
