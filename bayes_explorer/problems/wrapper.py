"""A problem that is made of groups of one kind."""

from dataclasses import dataclass

from bayes_explorer.page.scenario import Problem, Story
from bayes_explorer.problems.single import Single


@dataclass(frozen=True)
class Wrapper(Problem):
    one: Single  # it has the words, the scale and the priors, and may be asked about alone

    @property
    def inner(self) -> Problem:
        return self.one

    def fits(self, story: Story) -> bool:
        return self.one.fits(story)
