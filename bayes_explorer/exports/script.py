"""A script that makes a page's numbers again."""

from bayes_explorer.model.families import FAMILIES, PriorChoice
from bayes_explorer.model.scenario import Scenario


def as_script(s: Scenario) -> str:
    """A visitor's words enter only as Python string literals."""
    if s.apart:
        return _CROWD_SCRIPT.format(
            groups="".join(f"    {tuple(row)!r},\n" for row in s.group), level=s.level
        )
    priors = "".join(f"    {str(choice)!r}: {_prior_code(s, choice)},\n" for choice in s.prior)
    script = _SCRIPT.format(
        data=s.data,
        span=s.span,
        grid=s.grid,
        priors=priors,
        level=s.level,
        interval=s.interval,
        between=s.between,
        null=s.null,
    )
    if s.data_b:
        prior = _prior_code(s, s.prior_b) if s.prior_b else "prior"
        script += f"        second = bayes.weigh({prior}, bayes.{s.data_b!r}, points)\n"
        script += (
            '        print("  P(first > second)", bayes.Comparison(posterior, second).beats())\n'
        )
    elif s.setting.has("decision"):
        script += (
            f"        decision = bayes.Decision(posterior, {s.threshold!r},"
            f" {s.direction == 'under'}, {s.certainty!r})\n"
        )
        script += '        print("  chance of the claim", decision.probability)\n'
    return script


def _prior_code(s: Scenario, choice: PriorChoice) -> str:
    family = FAMILIES[choice.family]
    arguments = ", ".join(map(repr, family.arguments(choice.parts, s.support or (0.0, 1.0))))
    code = f"bayes.{family.make.__qualname__}({arguments})"
    code += f".cut{s.support!r}" * (s.support is not None and s.support != (0, s.top))
    return f"bayes.update({code}, bayes.{s.data.of(*s.seen)!r})" if s.seen else code


_SCRIPT = """\
import bayes_core as bayes

data = bayes.{data!r}
grid = bayes.Grid({grid!r}, *{span!r})  # the textbook's method; far out if it is too coarse
priors = {{
{priors}}}

for name, prior in priors.items():
    for way, points in (("exact", None), ("grid", grid)):
        posterior = bayes.weigh(prior, data, points)
        print(name, way)
        print("  mean", posterior.mean)
        print("  sd", posterior.sd)
        print("  median", posterior.median)
        print("  mode", posterior.mode)
        print("  {interval}", posterior.{interval}({level!r}))
        print("  between", posterior.between{between!r})
        print("  log_evidence", posterior.log_evidence)
        print("  log_bf10", posterior.log_bayes_factor({null!r}))
"""
_CROWD_SCRIPT = """\
import bayes_core as bayes

groups = [
{groups}]
names, successes, failures = zip(*groups)
population = bayes.learn(successes, failures)
print("average group", population.mean)
for line in zip(names, population.estimates, *population.intervals({level!r})):
    print(*line)
"""
