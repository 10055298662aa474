"""The numbers that sliders set, each found by its name: `grid`, `between.1`, `prior.0` …"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from bayes_core import Beta, Gamma
from bayes_core.arrays import Number, Table, plain
from bayes_explorer.display.parsing import Ambiguous, read_number
from bayes_explorer.display.text import capital
from bayes_explorer.model import ladders
from bayes_explorer.model.domains import LEAST_EXPOSURE, Real, Refusal
from bayes_explorer.model.families import FAMILIES, INSIDE, PriorChoice
from bayes_explorer.model.parameter import Parameter
from bayes_explorer.model.scenario import KEYS, Scenario

_MEAN = Parameter("My best guess", INSIDE, ladders.anywhere, "x")
_WEIGHT = Parameter("Worth this many {trials}", Real(1e-12, 1e15), ladders.decades(1, 10_000))


@dataclass(frozen=True)
class Dial:
    scenario: Scenario
    parameter: Parameter
    value: Number
    put: Callable[[Number], Scenario]  # takes one value, or an array of stops

    @property
    def label(self) -> str:
        return capital(self.parameter.label.format_map(vars(self.scenario.words)))

    @property
    def unit(self) -> str:
        """What the box shows its number in."""
        unit, style = self.parameter.unit, self.scenario.style
        if unit != "x":
            return unit
        return " ppm" if style.kind == "ppm" else "%" * style.in_percent

    @property
    def scale(self) -> int:
        return {"%": 100, " ppm": 10**6, "": 1}[self.unit]

    def read(self, text: str) -> float:
        """The value of what was typed in the box."""
        domain, top = self.parameter.domain, self.scenario.top
        rule = self.parameter.rule.format_map(vars(self.scenario.words))
        refusal = Refusal(rule or domain.allowed(top, self.scale, self.unit))
        try:
            number, bare = read_number(text, count=domain.whole)
            return domain.read(str(number / self.scale if bare else number), top)
        except Ambiguous as doubt:
            raise Refusal(f"written plainly, since this {doubt}") from None
        except ValueError:
            raise refusal from None

    def stops(self, base: float | None, around: ladders.Surroundings) -> tuple[float, Table]:
        """The slider's base and stops. An earlier base holds while the value is on its stops."""
        domain, ladder = self.parameter.domain, self.parameter.ladder
        for start in (self.value,) if base is None else (base, self.value):
            rungs = np.asarray(ladder(start, around), dtype=float).tobytes()
            stops = _stops(rungs, float(start), domain, self.scenario.top)
            if (np.abs(stops - self.value) <= 1e-11 * abs(self.value)).any():
                break
        return start, stops


@lru_cache(maxsize=256)
def _stops(rungs: bytes, base: float, domain: Real, top: float) -> Table:
    """A ladder's allowed rungs as tidy decimals, with the base among them."""
    low, high = domain.ends(top)
    stops = np.frombuffer(rungs).round() if domain.whole else tidy(np.frombuffer(rungs))
    stops = stops[(stops >= low) & (stops <= high) & (np.abs(stops - base) > 1e-13 * abs(base))]
    return np.unique(np.append(stops, base)) + 0.0  # which turns -0.0 into 0.0


def tidy(value: Number) -> Number:
    """Without the floating-point dust that would lengthen a link."""
    values = np.array([float(f"{v:.14g}") for v in np.ravel(value).tolist()])
    return values if np.ndim(value) else float(values[0])


def dial(scenario: Scenario, name: str) -> Dial | None:
    """The dial with that name, if the scenario has one."""
    key, _, part = name.partition(".")
    if key not in KEYS or not scenario.setting.has(KEYS[key].needs):
        return None
    if key in ("prior", "prior_b"):
        return _prior_dial(scenario, key, part)
    if key == "group":
        return _group_dial(scenario, part)
    parameters, value = KEYS[key].parameters, _value(scenario, key)
    if key in ("step", "rank"):  # these end where the data do
        most = np.max(scenario.data.size) if key == "step" else max(len(scenario.group), 1)
        parameters = (replace(parameters[0], domain=replace(parameters[0].domain, high=most)),)
    if key.startswith("exposure") and np.any(getattr(scenario, key.replace("exposure", "events"))):
        some = replace(parameters[0].domain, low=LEAST_EXPOSURE)
        rule = "a number above 0 (from 1e-12 to 1e15) while there are {successes}"
        parameters = (replace(parameters[0], domain=some, rule=rule),)
    if name == "grid.odd":
        parameters, part = (replace(parameters[0], ladder=ladders.odd_grid_sizes),), ""
    if len(parameters) == 1 and not part and value is not None:
        return Dial(scenario, parameters[0], value, lambda new: _with(scenario, key, new))
    if len(parameters) > 1 and part in map(str, range(len(parameters))):
        i = int(part)
        return Dial(
            scenario,
            parameters[i],
            value[i],
            lambda new: scenario.but(**{key: _pushing(value, i, new)}),
        )
    return None


def _value(s: Scenario, key: str) -> Number:
    """A key's value, or where its slider rests while the key is left out."""
    value = getattr(s, key)
    if value is None and key == "step":
        return s.data.size
    if value is None and key == "rival":
        data = s.all_data
        return tidy(np.where(data.size > 0, data.count / np.maximum(data.size, 1e-12), s.null))
    if value is None and key == "guess":
        return tuple(tidy(np.linspace(*s.span, 5)[1:4]))
    return value


def _with(s: Scenario, key: str, value: Number) -> Scenario:
    if key in s.data_keys:  # new totals have no known order, and no rows behind them
        s = s.but(flips="", step=None, group=(), withheld="")
    if key.startswith("events"):  # these take time, so none can be left in an exposure of 0
        other = key.replace("events", "exposure")
        s = s.but(**{other: getattr(s, other) or np.sign(value) * 1.0})
    return s.but(**{key: value})


def _pushing(parts: tuple[Number, ...], index: int, value: Number) -> tuple[Number, ...]:
    """Parts that stay in order: the one that moves pushes the others along."""
    before = (np.minimum(part, value) for part in parts[:index])
    return (*before, value, *(np.maximum(part, value) for part in parts[index + 1 :]))


def prior_of(s: Scenario, key: str) -> PriorChoice:
    return (key == "prior_b" and s.prior_b) or s.prior[s.focus - 1]


def with_prior(s: Scenario, key: str, choice: PriorChoice) -> Scenario:
    if key == "prior_b":
        return s.but(prior_b=choice)
    return s.but(prior=(*s.prior[: s.focus - 1], choice, *s.prior[s.focus :]))


def adjustable(s: Scenario, key: str) -> PriorChoice:
    """The prior as its sliders see it: a uniform is a Beta(1, 1) waiting to be moved."""
    choice = prior_of(s, key)
    return (
        PriorChoice("beta", (1.0, 1.0)) if choice.family == "uniform" and not s.is_rate else choice
    )


def _prior_dial(s: Scenario, key: str, part: str) -> Dial | None:
    choice = adjustable(s, key)
    name, parts, parameters = choice.family, choice.parts, FAMILIES[choice.family].parameters

    def put(*new: Number) -> Scenario:
        return with_prior(s, key, PriorChoice(name, new))

    if part in ("mean", "weight") and name in ("beta", "gamma"):
        weight = parts[1] + parts[0] * (name == "beta")
        mean = parts[0] / weight

        def about(mean: Number, weight: Number) -> Scenario:
            made = (Beta if name == "beta" else Gamma).about(mean, weight)
            return put(*map(tidy, vars(made).values()))

        if part == "mean":
            return Dial(s, _MEAN, tidy(mean), lambda new: about(new, weight))
        return Dial(s, _WEIGHT, tidy(weight), lambda new: about(mean, new))
    if part not in map(str, range(len(parameters))):
        return None
    i = int(part)

    def put_part(new: Number) -> Scenario:
        changed = [*parts[:i], new, *parts[i + 1 :]]
        if name == "range" and i < 2:  # the other end gives way, and keeps its distance
            gap = np.minimum(new, 1 - new) / 50
            pushed = tidy(new + gap * (1 - 2 * i))
            changed[1 - i] = plain(np.where(changed[0] < changed[1], parts[1 - i], pushed))
        return put(*changed)

    return Dial(s, parameters[i], parts[i], put_part)


def _group_dial(s: Scenario, part: str) -> Dial | None:
    """The picked group's successes or failures, on a page that has no totals to keep in step."""
    if part not in ("successes", "failures") or not s.group or s.setting.has("trials"):
        return None
    value = getattr(s.group[s.pick - 1], part)
    return Dial(s, KEYS[part].parameters[0], value, lambda new: s.with_picked(**{part: new}))
